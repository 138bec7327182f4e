use std::collections::HashSet;

use hotstrat::{Calculator, Census, Game, Kernels, Label, PartizanGraph, Record, Tally};
use serde_json::from_value;

use crate::free;

/// Every `stride`th row of one shard.
fn rows(census: &Census, (index, count): (usize, usize), stride: usize) -> Vec<Record> {
    let (mut rows, mut seen) = (Vec::new(), 0);
    let mut keep = |row| {
        seen += 1;
        rows.extend((seen % stride == 0).then_some(row));
        true
    };
    census.start(index, count, &free()).unwrap().each(&mut |_| Ok(true), &mut keep, &free()).unwrap();
    rows
}

fn shard(census: &Census, index: usize, count: usize) -> (String, Tally) {
    let mut run = census.start(index, count, &free()).unwrap();
    run.finish(&free()).unwrap();
    (format!("part{index}"), Tally::read(run.tally().to_json().as_bytes(), &free()).unwrap())
}

#[test]
fn digraphs_agree_with_the_general_solver() {
    let rows = rows(&Census::digraphs(5).unwrap(), (1, 1), 1);
    assert_eq!(rows.len(), 9608);
    for row in rows {
        let graph = Calculator::new().evaluate(row["graph"].as_str().unwrap(), &free()).unwrap().as_graph().unwrap();
        let kernels = Kernels::of(&graph, &free()).unwrap();
        assert_eq!(row["kernels"], kernels.count(&free()).unwrap().to_u64().unwrap());
        assert_eq!((&row["drawn"], graph.positions()), (&kernels.labelled(Label::Drawn).count().into(), 5));
    }
}

#[test]
fn regions_agree_with_the_general_solver() {
    let _keeps_the_store = Game::zero();
    for (size, shard, stride) in [(2, (1, 1), 1), (3, (1, 1), 37), (4, (40, 700), 499)] {
        let rows = rows(&Census::regions(size).unwrap(), shard, stride);
        assert!(rows.len() > 150);
        for row in rows {
            let [left, right] = ["left", "right"].map(|key| from_value(row[key].clone()).unwrap());
            let graph = PartizanGraph::new(left, right, 0).unwrap();
            assert_eq!(row["value"], graph.value(&free()).unwrap().to_string(), "{graph:?}");
            assert_eq!(
                (&row["stopper"], &row["outcome"]),
                (&graph.is_stopper().into(), &graph.outcome().to_string().into())
            );
        }
    }
}

#[test]
fn each_labelled_graph_has_one_row() {
    let rows = rows(&Census::stoppers(3).unwrap(), (1, 1), 1);
    let graphs: HashSet<String> = rows.iter().map(|row| format!("{}{}", row["left"], row["right"])).collect();
    assert_eq!((rows.len(), graphs.len()), (1 << 18, 1 << 18));
}

#[test]
fn shards_merge_to_the_whole_on_any_number_of_threads() {
    let lines = Census::lines(3..=5, 2..=3, 3..=3);
    for census in
        [Census::digraphs(5), Census::regions(2), Census::subtraction(3), Census::sums(3), Census::days(2), lines]
    {
        let census = census.unwrap();
        let whole = census.count(&free().with_threads(1)).unwrap();
        assert_eq!(census.count(&free().with_threads(3)).unwrap(), whole);
        assert_eq!(Tally::merge([3, 1, 2].map(|index| shard(&census, index, 3))).unwrap(), whole);
    }
}

#[test]
fn merging_names_what_is_wrong() {
    let [five, four] = [5, 4].map(|size| Census::digraphs(size).unwrap());
    let unfinished = ("part2".to_owned(), five.start(2, 2, &free()).unwrap().tally().clone());
    for (second, says) in [
        (None, "missing: 2"),
        (Some(shard(&five, 1, 2)), "1/2 is given twice"),
        (Some(shard(&four, 2, 2)), "part2 is from that of digraphs 4"),
        (Some(shard(&five, 2, 3)), "part2 is one of 3"),
        (Some(unfinished), "part2 is not finished"),
    ] {
        let error = Tally::merge([shard(&five, 1, 2)].into_iter().chain(second)).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
}

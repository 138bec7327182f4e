use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use hotstrat::{Calculator, ErrorKind, Game, Store};

use crate::free;
use crate::loopy::CAROUSEL;
use crate::plain::random_graph;

/// The same values, made in an order that depends on `shuffle`.
fn values(store: &Store, shuffle: u64) -> Vec<Game> {
    let mut order: Vec<u64> = (0..200).collect();
    Rng::with_seed(shuffle).shuffle(&mut order);
    let mut calculator = Calculator::in_store(store);
    let mut values: Vec<_> = order
        .into_iter()
        .map(|seed| (seed, random_graph(&mut Rng::with_seed(seed), 8).value_in(store, &free()).unwrap()))
        .collect();
    values.sort_by_key(|(seed, _)| *seed);
    let typed = ["domineering(4,5)", "domineering(3,7) + upon", CAROUSEL]
        .map(|text| calculator.evaluate(text, &free()).unwrap().as_game().unwrap());
    values.into_iter().map(|(_, value)| value).chain(typed).collect()
}

#[test]
fn values_from_two_stores_and_two_threads_compare_hash_and_print_alike() {
    let (shared, other) = (Store::new(), Store::new());
    let [first, second, third] = std::thread::scope(|scope| {
        [(&shared, 1), (&shared, 2), (&other, 3)]
            .map(|(store, shuffle)| scope.spawn(move || values(store, shuffle)))
            .map(|thread| thread.join().unwrap())
    });
    let hasher = RandomState::new();
    for (g, h) in first.iter().zip(&second).chain(first.iter().zip(&third)) {
        assert_eq!(g, h);
        assert_eq!(hasher.hash_one(g), hasher.hash_one(h));
        assert!(g.onside().and(g.offside()).is_none() || g.to_string() == h.to_string(), "{g} {h}");
    }
    for index in 1..200 {
        assert_eq!(first[index].partial_cmp(&third[index - 1]), third[index].partial_cmp(&third[index - 1]));
    }
}

#[test]
fn another_thread_can_cancel() {
    let budget = free();
    let stop = std::thread::scope(|scope| {
        let worker =
            scope.spawn(|| Calculator::in_store(&Store::new()).evaluate("domineering(8,8)", &budget).unwrap_err());
        while budget.progress().is_none() {
            std::thread::yield_now();
        }
        budget.cancel();
        worker.join().unwrap()
    });
    assert_eq!(stop.kind(), ErrorKind::Cancelled);
    assert!(stop.to_string().ends_with("positions"));
}

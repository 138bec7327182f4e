use serde_json::json;

use crate::{run, utf16};

const OVER: &str = r#"{"left": [[1], []], "right": [[0], []], "start": 0}"#;

#[test]
fn json_gives_the_sides_as_graphs() {
    let row = &run(&["loopy", "-", "--format", "json"], r#"{"left": [[0]], "right": [[0]]}"#).rows()[0];
    assert_eq!([&row["left_starts"], &row["stopper"], &row["value"]], [&json!("draw"), &json!(false), &json!("dud")]);
    assert_eq!(row["offside"], json!({"left": [[]], "right": [[0]], "start": 0, "stopper": true}));
}

#[test]
fn graphs_may_be_spread_over_lines_or_stand_in_an_array() {
    for saved in [format!("{OVER}\n{OVER}").into(), utf16(&format!("[\r\n{},\r\n{OVER}]", OVER.replace(' ', "\r\n")))] {
        let values: Vec<_> =
            run(&["loopy", "-", "--format", "json"], saved).rows().iter().map(|row| row["value"].clone()).collect();
        assert_eq!(values, ["over", "over"]);
    }
}

#[test]
fn a_bad_graph_is_named_and_the_next_is_answered() {
    for (bad, cause) in [
        (r#"{"left": [[5]], "right": [[]]}"#, "line 1: Left moves from position 0 to 5"),
        (r#"{"left": [[0]], "right": []}"#, "`right` lists 0"),
        (r#"{"left": [[-1]], "right": [[]]}"#, "-1"),
        (r#"{"left": [[], []], "right": [[], []], "strat": 1}"#, "strat"),
        (r#"{"left": [[0]"#, "line 1"),
    ] {
        let answered = run(&["loopy", "-", "--format", "json"], format!("{bad}\n{OVER}\n"));
        let rows = answered.rows();
        assert!(rows[0]["error"].as_str().unwrap().contains(cause), "{}", answered.out);
        assert_eq!((answered.status, &rows[1]["value"]), (1, &json!("over")));
    }
}

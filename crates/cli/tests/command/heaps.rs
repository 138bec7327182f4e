use crate::run;

#[test]
fn the_spelling_of_a_list_does_not_matter() {
    let answer = |left| run(&["subtraction", left, "2,3", "--format", "json"], "").out;
    assert!(answer("1,3").contains("aperiodic"));
    assert!(["{3, 1, 1}", " 3 1 ", "[1,3]"].into_iter().all(|list| answer(list) == answer("1,3")));
}

#[test]
fn a_bad_entry_is_named() {
    for (list, named) in [("1,0", "0 cannot"), ("-2", "`-2`"), ("1,x", "`x`"), ("1.5", "`1.5`")] {
        let refused = run(&["subtraction", list, "2"], "");
        assert!(refused.status == 1 && refused.err.contains(named), "{}", refused.err);
    }
}

#[test]
fn a_stopped_run_says_how_far_it_got() {
    let stopped = run(&["octal", ".007", "--time-limit", "0.2", "--format", "json"], "");
    assert_eq!((stopped.status, stopped.rows()[0]["status"].as_str()), (3, Some("unknown")));
    assert!(stopped.err.contains("heaps"));
}

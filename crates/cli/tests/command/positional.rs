use crate::run;

fn on_board(command: &str, more: &[&str], input: &str) -> crate::Run {
    run(&[&[command, "--board", "3x3", "--line", "3"], more].concat(), input)
}

#[test]
fn a_cell_claimed_twice_is_named() {
    let refused = on_board("positional", &["--maker", "a1,b2", "--breaker", "B2"], "");
    assert!(refused.status == 1 && refused.err.contains("`b2` is claimed twice"));
}

#[test]
fn a_stopped_search_says_unknown_and_gives_its_bounds() {
    let stopped = run(&["positional", "--board", "8x8", "--line", "5", "--time-limit", "1", "--format", "json"], "");
    assert_eq!((stopped.status, stopped.rows()[0]["winner"].as_str()), (3, Some("unknown")));
    assert!(stopped.err.contains("Maker cannot win in fewer than"));
}

#[test]
fn a_game_can_be_played_with_hints_and_undo() {
    let played = on_board("play", &[], "b1\nhint\nundo\nz9\nhint\nquit\n");
    let hints: Vec<&str> = played.out.lines().filter(|line| line.contains("best play")).collect();
    assert!(hints[0].contains("Breaker wins") && hints[1].contains("Maker wins in 4 turns with best play. Try b2."));
    assert!(played.status == 0 && played.err.contains("no cell `z9`"));
}

#[test]
fn a_title_that_is_read_as_a_set_gets_a_note() {
    let notes = |text| run(&["positional", "--sets", "-"], text).err;
    assert!(notes("My game\na b\nb c\n").contains("if it is a title") && notes("a b\nb c\n").is_empty());
}

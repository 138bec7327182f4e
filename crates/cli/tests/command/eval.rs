use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{BINARY, run, utf16};

#[test]
fn flags_stand_anywhere_and_an_expression_may_start_with_a_minus() {
    let answered = run(&["--threads", "1", "eval", "-1^", "--format", "json", "--1"], "");
    assert_eq!(answered.rows(), [json!({"input": "-1^", "value": "-1^"}), json!({"input": "--1", "value": "1"})]);
    assert_eq!(run(&["eval", "1", "--memory-limit", "lots"], "").status, 2);
}

#[test]
fn a_bad_line_does_not_stop_a_batch() {
    let answered = run(&["eval", "--file", "-", "--format", "json"], "g = 1\n\n# remark\n{1|\ng + g\n");
    let rows = answered.rows();
    assert_eq!((answered.status, rows.len(), &rows[2]["value"]), (1, 3, &json!("2")));
    assert!(rows[1]["error"].as_str().unwrap().starts_with("line 4: expected"));
}

#[test]
fn files_are_read_however_they_were_saved() {
    for saved in [utf16("±1\r\n½\r\n"), "\u{feff}±1\r½".into(), b"\xb11\n\xbd\n".to_vec()] {
        assert_eq!(run(&["eval", "--file", "-"], saved).out, "+-1\n1/2\n");
    }
}

#[test]
fn an_error_never_echoes_a_huge_input() {
    let refused = run(&["eval", "--file", "-", "--format", "json"], "{".repeat(3_000_000));
    assert!(refused.status == 1 && refused.err.len() + refused.out.len() < 1500, "{}", refused.err);
}

#[test]
fn a_limit_is_named_and_later_lines_keep_their_names() {
    for (flag, value, cause) in
        [("--time-limit", "0.3", "time limit of 0.3 s"), ("--memory-limit", "24M", "memory limit of 24 MiB")]
    {
        let stopped = run(&["eval", "g = {2|0}", "domineering(8,8)", "g + g + domineering(2,2)", flag, value], "");
        assert_eq!((stopped.status, &*stopped.out), (3, "{2|0}\n{3|1}\n"));
        assert!(stopped.err.contains(cause), "{}", stopped.err);
    }
}

#[test]
fn users_text_stays_text_in_tables() {
    let table = |format| run(&["eval", "+-1 # <b>&", "--format", format], "").out;
    assert_eq!(table("csv"), "input,value\n'+-1 # <b>&,+-1\n");
    assert!(table("markdown").ends_with("| +-1 # \\<b\\>\\& | +-1 |\n"));
    assert!(table("latex").contains("+{-}1 \\# \\textless{}b\\textgreater{}\\& & ${\\pm}1$ \\\\\n\\end{tabular}"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_with_130() {
    let mut child = Command::new(BINARY)
        .args(["eval", "1", "domineering(8,8)", "2"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "1");
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(lines.next().is_none());
}

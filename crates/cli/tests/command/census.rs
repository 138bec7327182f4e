use std::fs::{read_to_string, write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{BINARY, run};

#[test]
fn a_killed_run_goes_on_to_the_same_totals() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("progress.json");
    let whole = ["census", "digraphs", "5", "--examples", "--format", "json"];
    // With nobody reading its rows, the run stalls partway, and saves when they are read again.
    let stalled = ["census", "digraphs", "5", "--each", "--checkpoint", file.to_str().unwrap()];
    let mut child = Command::new(BINARY).args(stalled).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap()));
    rows.next();
    std::thread::sleep(Duration::from_millis(2100));
    while read_to_string(&file).unwrap().contains("\"done\":0") {
        rows.next().unwrap().unwrap();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(run(&["census", "merge", file.to_str().unwrap()], "").err.contains("not finished"));
    assert_eq!(run(&[&whole, &stalled[4..]].concat(), "").rows(), run(&whole, "").rows());
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("progress.json");
    let count = |size| run(&["census", "digraphs", size, "--checkpoint", file.to_str().unwrap()], "");
    count("4");
    let sound = read_to_string(&file).unwrap();
    let altered = sound.replacen("\"count\":1", "\"count\":2", 1);
    for (text, size, says) in
        [(&sound[..], "3", "another census"), (&sound[..99], "4", "cut short"), (&altered, "4", "checksum")]
    {
        write(&file, text).unwrap();
        let refused = count(size);
        assert!(refused.status == 1 && refused.err.contains(says), "{}", refused.err);
        assert_eq!(read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_filter_compares_games_by_value_and_suggests_names() {
    let count = |condition| run(&["census", "days", "2", "--where", condition, "--format", "json"], "");
    assert_eq!(count("value == {0|1} or (value <> 0 and birthday == 1)").rows()[0]["values"], 2);
    assert!(count("birthdy == 1").err.contains("did you mean `birthday`"));
}

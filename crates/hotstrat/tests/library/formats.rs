use hotstrat::{Calculator, Digraph, GraphFormat, GraphReader, GraphRecord, Kernels, Player};

use crate::free;

fn record(text: &str, name: &str) -> GraphRecord {
    GraphReader::new(text.as_bytes(), name, None, &free()).unwrap().next().unwrap()
}

#[track_caller]
fn read(text: &str) -> Digraph {
    record(text, "").graph.unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn moves(graph: &Digraph) -> Vec<String> {
    let arcs = (0..graph.positions())
        .flat_map(|v| graph.moves(v).map(move |w| format!("{}>{}", graph.name(v), graph.name(w))));
    let mut arcs: Vec<_> = arcs.collect();
    arcs.sort();
    arcs
}

#[test]
fn one_graph_is_read_however_it_is_saved() {
    for text in [
        "a b\nb c\nc a\na c",
        "a,b\r\nb,c\r\n,\r\nc,a\r\na,c\r\na,c",
        "a, b\nb, c\nc, a\na, c\n",
        "sep=;\nMy game;\n\nFrom;To\n\"a\";\"b\"\nb;c\nc;a\nFrom;To\na;c",
        "The moves of my game\na b\nb c\nc a\na c",
        "Moves of my game,,\na,b,1\nb,c,2.5\nc,a,\na,c,1",
        ",target,source\n0,b,a\n1,c,b\n2,a,c\n3,c,a",
        "Source\tTarget\tType\na\tb\tDirected\nb\tc\tDirected\nc\ta\tUndirected",
        "a b 0,5\nb c 1,5\nc a 2\na c 1,0",
        "a b {}\nb c {'weight': 1}\nc a {}\na c {}",
        "a -> b -> c;  # a chain\nc <-> a",
        "a: b c\nb: c\nc: a",
        "a b\nb,c\nc a\na;c",
        "strict digraph \"G\" { /* x */ a:n -> {b c} [label=<<b>x</b>>]; subgraph s { b -> c } \"c\" -> \"\" + \"a\" }",
        "a first\nb\nc\n#\na b\nb c label\nc a\na c",
        "arg(a). arg(b). arg(c).\n% attacks\natt(b,a). att(c,b).\natt(a,c). att(c, a).",
        r#"<graphml><graph edgedefault="directed"><node id="a"/><node id="b"/><node id="c"/><edge source="a" target="b"/>
           <edge source="b" target="c"/><edge source="c" target="a" directed="false"/></graph></graphml>"#,
    ] {
        let graph = read(text);
        assert_eq!(
            (graph.positions(), moves(&graph)),
            (3, ["a>b", "a>c", "b>c", "c>a"].map(String::from).into()),
            "{text}"
        );
    }
}

#[test]
fn names_keep_their_spaces_commas_and_accents() {
    assert_eq!(moves(&read("New York,Zoe\u{308}\nZoë,\"Paris, Texas\"")), ["New York>Zoë", "Zoë>Paris, Texas"]);
    assert_eq!(moves(&read("(0,1) (1,1)\n(1,1) (2,1)")), ["(0,1)>(1,1)", "(1,1)>(2,1)"]);
    assert_eq!(moves(&read("0,1 1,1\n1,1 2,1")), ["0,1>1,1", "1,1>2,1"]);
    assert_eq!(moves(&read("start end\nend x")), ["end>x", "start>end"]);
    assert_eq!(moves(&read("p af 2\r\n# note\r\n1 2\r\n")), ["2>1"]);
}

#[test]
fn a_guess_is_noted() {
    for (text, note) in [
        ("u,v\n1,2", "header"),
        ("Moves\na b", "if it is a title"),
        ("a b 7", "ignored"),
        ("Ab c\nab c", "letter case"),
    ] {
        assert!(record(text, "").notes.concat().contains(note), "{text}");
    }
}

#[test]
fn bad_files_name_the_line_and_the_cause() {
    for (text, cause) in [
        ("a b\nb c d", "line 2: after the two positions comes `d`"),
        ("0 1 0 1 1\n1 0 0 0 1", "5 cells"),
        ("p af 2\n1 2\n1 3\n", "line 3: there is no argument `3`"),
        ("p af 99999999999999999999999", "at most"),
        ("&D~", "need 5 letters"),
        ("digraph {\n a -> ", "line 2: expected a node"),
        ("digraph { a -> b [color=blue, label=R] }", "both"),
        ("arg(a).\natt(a,b).", "line 2: `b` is not declared"),
        ("p cnf 2 2\n1 -2 0\n", "promises 2 clauses"),
        ("<graphml><graph><node id='a'/>", "ends inside"),
    ] {
        let error = record(text, "").graph.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(GraphReader::new("+DWg?[?".as_bytes(), "", None, &free()).err().unwrap().to_string().contains("GAP"));
}

#[test]
fn what_is_written_reads_back() {
    let names = ["a\"b", "c\\", "<i>'", "x y; z", "1.0", "(0,1)", "L", "line\nbreak", "a->b"];
    let rng = &mut fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let arcs: Vec<_> = (0..rng.usize(..12)).map(|_| (rng.usize(..names.len()), rng.usize(..names.len()))).collect();
        let graph = Digraph::named(names, arcs, &free()).unwrap();
        let lists = |graph: &Digraph| (0..graph.positions()).map(|v| graph.moves(v).collect()).collect::<Vec<Vec<_>>>();
        assert_eq!(lists(&read(&graph.write(GraphFormat::Digraph6, &free()).unwrap())), lists(&graph));
        for format in [GraphFormat::Dot, GraphFormat::Json] {
            assert_eq!(moves(&read(&graph.write(format, &free()).unwrap())), moves(&graph));
        }
    }
    let evaluate = |text: &str| Calculator::new().evaluate(text, &free()).unwrap();
    for text in ["grid(2,2) + graph('a b L; c; \"d e\\x27\" a R')", "graph('c; a b; b c')", "cycle(0)"] {
        let printed = evaluate(text).to_string();
        assert_eq!(evaluate(&format!("{printed} == {text}")).as_bool(), Some(true), "{printed}");
        assert_eq!(evaluate(&printed).to_string(), printed);
    }
}

#[test]
fn colours_and_labels_give_moves_to_players() {
    for text in
        ["a b L\na c R\nb c both", "digraph { edge [color=blue] a -> b; a -> c [color=red]; b -> c [color=black] }"]
    {
        let game = read(text).to_partizan(0).unwrap();
        assert_eq!(Player::BOTH.map(|player| [game.moves(0, player), game.moves(1, player)]), [[[1], [2]], [[2], [2]]]);
    }
}

#[test]
fn kernels_are_models_and_stable_matchings() {
    let count = |graph: Digraph| Kernels::of(&graph, &free()).unwrap().count(&free()).unwrap().to_u64();
    assert_eq!(count(read("c three variables\np cnf 3 2\n1 -2 0\n2\n3 0\n%\n0")), Some(4));
    assert_eq!(count(read("p cnf 1 1\n0")), Some(0));
    // Each side of a Latin square can have its first, second or third choices.
    assert_eq!(
        count(record("a: x y z\nb: y z x\nc: z x y\nx: b c a\ny: c a b\nz: a b c", "a.prefs").graph.unwrap()),
        Some(3)
    );
    // Gale and Shapley's roommates.
    assert_eq!(count(record("a: b c d\nb: c a d\nc: a b d\nd: a b c", "a.prefs").graph.unwrap()), Some(0));
}

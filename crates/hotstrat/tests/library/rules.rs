use std::time::Duration;

use fastrand::Rng;
use hotstrat::Player::{self, Left};
use hotstrat::{ErrorKind, Evaluator, Game, Key, PartizanGraph, Ruleset};

use crate::plain::random_graph;
use crate::{assert_prints, free, game};

/// Rules that rewrite a text, with no splitting and no symmetry.
struct Plain<F>(F);

impl<F: Fn(&[u8], Player) -> Vec<Vec<u8>>> Ruleset for Plain<F> {
    type Position = Vec<u8>;

    fn options(&self, position: &Vec<u8>, player: Player, options: &mut Vec<Vec<u8>>) {
        options.extend(self.0(position, player));
    }
}

/// Every way to replace `from` by `to` in squares that are `step` apart.
fn rewrites(board: &[u8], step: usize, from: &str, to: &str) -> Vec<Vec<u8>> {
    let starts =
        (0..board.len()).filter(|&at| board[at..].iter().step_by(step).take(from.len()).copied().eq(from.bytes()));
    let rewrite = |at: usize| {
        let mut next = board.to_vec();
        next[at..].iter_mut().step_by(step).zip(to.bytes()).for_each(|(square, letter)| *square = letter);
        next
    };
    starts.map(rewrite).collect()
}

fn random_board(random: &mut Rng, rows: usize, columns: usize, letters: &str) -> String {
    let mut row =
        || (0..columns).map(|_| char::from(letters.as_bytes()[random.usize(..letters.len())])).collect::<String>();
    (0..rows).map(|_| row()).collect::<Vec<_>>().join("|")
}

fn assert_plain(name: &str, board: &str, moves: impl Fn(&[u8], Player) -> Vec<Vec<u8>>) {
    let plain = Evaluator::new(Plain(moves)).value(board.into(), &free()).unwrap();
    assert_eq!(game(&format!("{name}(\"{board}\")")), plain, "{name} {board}");
}

#[test]
fn domineering_matches_its_plain_rules() {
    let mut random = Rng::with_seed(1);
    let small = (1..=5).flat_map(|rows| (1..=4).map(move |columns| (rows, columns, "...#"))).cycle().take(200);
    let sparse = [(8, 8, ".###"), (1, 64, ".##"), (9, 11, ".####"), (12, 13, ".######"), (30, 25, ".###############")];
    for (rows, columns, letters) in small.chain(sparse) {
        let board = random_board(&mut random, rows, columns, letters);
        assert_plain("domineering", &board, |board, player| {
            rewrites(board, if player == Left { columns + 1 } else { 1 }, "..", "##")
        });
    }
}

#[test]
fn konane_and_clobber_match_their_plain_rules_in_every_width_of_word() {
    let mut random = Rng::with_seed(4);
    let small = [(4, 4, "xo."), (3, 5, "xo."), (1, 12, "xo."), (9, 2, "xo..")].into_iter().cycle().take(80);
    let sparse = [(8, 8, 8), (5, 12, 8), (9, 11, 12), (12, 13, 16)].into_iter().cycle().take(20);
    let sparse = sparse.map(|(rows, columns, blanks)| (rows, columns, &"xo................"[..2 + blanks]));
    for (rows, columns, letters) in small.chain(sparse) {
        let board = random_board(&mut random, rows, columns, letters);
        // Each change is written for Left, moving to the right.
        let moves = |board: &[u8], player: Player, changes: &[(&str, &str)]| {
            let swap = |c: char| if player == Left || c == '.' { c } else { char::from(b'x' + b'o' - c as u8) };
            let ways = changes.iter().flat_map(|&(from, to)| {
                let forwards = [from, to].map(|text| text.chars().map(swap).collect::<String>());
                [forwards.clone().map(|text| text.chars().rev().collect()), forwards]
            });
            ways.flat_map(|[from, to]| [1, columns + 1].map(|step| rewrites(board, step, &from, &to)).concat())
                .collect()
        };
        assert_plain("clobber", &board, |board, player| moves(board, player, &[("xo", ".x")]));
        let jumps: Vec<_> = (1..7).map(|n| ["x".to_owned() + &"o.".repeat(n), "..".repeat(n) + "x"]).collect();
        let jumps: Vec<_> = jumps.iter().map(|[from, to]| (&from[..], &to[..])).collect();
        assert_plain("konane", &board, |board, player| moves(board, player, &jumps));
    }
}

#[test]
fn toads_and_frogs_match_their_plain_rules() {
    let mut random = Rng::with_seed(2);
    for (name, count) in [("toads_and_frogs", 2), ("backsliding_toads_and_frogs", 3)] {
        for length in (0..11).cycle().take(200) {
            assert_plain(name, &random_board(&mut random, 1, length, "ttff."), |strip, player| {
                let rules = if player == Left {
                    [("t.", ".t"), ("tf.", ".ft"), (".t", "t.")]
                } else {
                    [(".f", "f."), (".tf", "ft."), ("f.", ".f")]
                };
                rules[..count].iter().flat_map(|(from, to)| rewrites(strip, 1, from, to)).collect()
            });
        }
    }
}

#[test]
fn published_values() {
    assert_prints(&[
        ("domineering(5,5)", "0"),
        ("domineering(3,8)", "{-1/2|-3||-13/4|-11/2}"),
        ("domineering(200,1)", "100"),
        ("domineering(0,7)", "0"),
        ("backsliding_toads_and_frogs(\"ttt..fff\")", "{on||0|-1/2} & {1/2|0||off}"),
    ]);
}

/// Tokens on one graph, each moved as itself or as its negative.
struct Tokens(PartizanGraph);

impl Ruleset for Tokens {
    type Position = Vec<(usize, bool)>;

    fn options(&self, tokens: &Self::Position, player: Player, options: &mut Vec<Self::Position>) {
        for (index, &(at, negative)) in tokens.iter().enumerate() {
            for &to in self.0.moves(at, if negative { !player } else { player }) {
                options.push([&tokens[..index], &[(to, negative)], &tokens[index + 1..]].concat());
            }
        }
    }

    fn parts(&self, tokens: &Self::Position, parts: &mut Vec<Self::Position>) {
        // Splitting only now and then makes parts that are open while their sum is asked for.
        if tokens.iter().all(|token| token.0 % 2 == 1) {
            parts.extend(tokens.iter().map(|&token| vec![token]))
        } else {
            parts.push(tokens.clone())
        }
    }

    fn key(&self, tokens: Self::Position) -> Key<Self::Position> {
        if tokens[0].1 {
            Key::Negative(tokens.iter().map(|&(at, negative)| (at, !negative)).collect())
        } else {
            Key::Same(tokens)
        }
    }
}

#[test]
fn cycles_pass_through_parts_and_negatives() {
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        let graph = random_graph(&mut random, 5);
        let value = graph.value(&free()).unwrap();
        let mut evaluator = Evaluator::new(Tokens(graph));
        assert_eq!(evaluator.value(vec![(0, true), (0, false)], &free()).unwrap(), &value - &value);
        assert_eq!(evaluator.value(vec![(0, true)], &free()).unwrap(), -value);
    }
}

struct Countdown;

impl Ruleset for Countdown {
    type Position = u32;

    fn options(&self, heap: &u32, _: Player, options: &mut Vec<u32>) {
        options.extend(heap.checked_sub(1));
    }
}

#[test]
fn a_stopped_evaluator_goes_on_correctly_however_deep() {
    let mut evaluator = Evaluator::new(Countdown);
    let stop = evaluator.value(u32::MAX, &free().with_time_limit(Duration::from_millis(5))).unwrap_err();
    assert_eq!((stop.kind(), evaluator.positions()), (ErrorKind::TimeLimit, 0));
    assert_eq!(evaluator.value(200_001, &free()).unwrap(), Game::nimber(1));
}

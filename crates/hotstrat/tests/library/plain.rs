//! Games straight from the definitions, against which the fast paths are tested.

use std::collections::HashSet;
use std::rc::Rc;

use fastrand::Rng;
use hotstrat::Player::{self, Left, Right};
use hotstrat::{Game, PartizanGraph};

use crate::free;

/// A game tree: Left's options, then Right's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree(pub Rc<[Vec<Tree>; 2]>);

impl Tree {
    pub fn random(random: &mut Rng, depth: u32) -> Tree {
        let mut side = || {
            let count = if depth == 0 { 0 } else { [0, 1, 1, 1, 2, 2, 3][random.usize(..7)] };
            (0..count)
                .map(|_| Tree::random(&mut random.fork(), depth - 1 - u32::from(depth > 1 && random.u8(..4) == 0)))
                .collect()
        };
        Tree(Rc::new([side(), side()]))
    }

    pub fn of(game: &Game) -> Tree {
        let mut sides =
            Player::BOTH.map(|player| game.options(player).unwrap().iter().map(Tree::of).collect::<Vec<_>>());
        sides.iter_mut().for_each(|side| side.sort());
        Tree(Rc::new(sides))
    }

    pub fn value(&self) -> Game {
        let [left, right] = self.0.each_ref().map(|side| side.iter().map(Tree::value).collect::<Vec<_>>());
        Game::from_options(&left, &right, &free()).unwrap()
    }

    pub fn at_most(&self, other: &Tree) -> bool {
        !self.0[0].iter().any(|left| other.at_most(left)) && !other.0[1].iter().any(|right| right.at_most(self))
    }

    pub fn plus(&self, other: &Tree) -> Tree {
        let side =
            |p: usize| self.0[p].iter().map(|g| g.plus(other)).chain(other.0[p].iter().map(|h| self.plus(h))).collect();
        Tree(Rc::new([side(0), side(1)]))
    }

    pub fn height(&self) -> i64 {
        self.0.iter().flatten().map(|option| option.height() + 1).max().unwrap_or(0)
    }

    pub fn canonical(&self) -> Tree {
        let sides = [0, 1].map(|p| {
            let no_better = |a: &Tree, b: &Tree| if p == 0 { a.at_most(b) } else { b.at_most(a) };
            let mut pending: Vec<Tree> = self.0[p].iter().map(Tree::canonical).collect();
            let mut kept = Vec::new();
            while let Some(option) = pending.pop() {
                match option.0[1 - p].iter().find(|reply| no_better(reply, self)) {
                    Some(reply) => pending.extend(reply.0[p].iter().cloned()),
                    None => kept.push(option),
                }
            }
            kept.sort();
            kept.dedup();
            kept.iter().filter(|a| !kept.iter().any(|b| a != &b && no_better(a, b))).cloned().collect()
        });
        Tree(Rc::new(sides))
    }
}

pub fn random_graph(random: &mut Rng, size: usize) -> PartizanGraph {
    let mut moves = || {
        (0..size).map(|_| (0..[0, 1, 1, 1, 2, 2][random.usize(..6)]).map(|_| random.usize(..size)).collect()).collect()
    };
    PartizanGraph::new(moves(), moves(), 0).unwrap()
}

pub fn graph_sum(g: &PartizanGraph, h: &PartizanGraph) -> PartizanGraph {
    let width = h.positions();
    let [left, right] = Player::BOTH.map(|p| {
        let moves = |x, y| {
            g.moves(x, p).iter().map(|to| to * width + y).chain(h.moves(y, p).iter().map(|to| x * width + to)).collect()
        };
        (0..g.positions() * width).map(|pair| moves(pair / width, pair % width)).collect()
    });
    PartizanGraph::new(left, right, g.start() * width + h.start()).unwrap()
}

/// Whether g >= h when endless play goes to `side`, by the two nested fixed points of a Büchi game.
pub fn side_at_least(g: &PartizanGraph, h: &PartizanGraph, side: Player) -> bool {
    let pairs = (0..g.positions()).flat_map(|x| (0..h.positions()).map(move |y| (x, y)));
    let states: Vec<_> = pairs.flat_map(|(x, y)| Player::BOTH.map(|mover| (x, y, mover))).collect();
    let mut safe: HashSet<_> = states.iter().copied().collect();
    loop {
        let mut good = HashSet::new();
        loop {
            let before = good.len();
            for &(x, y, mover) in &states {
                let (after_g, after_h) = if side == Left { (&safe, &good) } else { (&good, &safe) };
                let in_g = g.moves(x, mover).iter().map(|&to| after_g.contains(&(to, y, !mover)));
                let mut fine = in_g.chain(h.moves(y, !mover).iter().map(|&to| after_h.contains(&(x, to, !mover))));
                if fine.any(|fine| fine == (mover == Left)) == (mover == Left) {
                    good.insert((x, y, mover));
                }
            }
            if good.len() == before {
                break;
            }
        }
        if good == safe {
            return safe.contains(&(g.start(), h.start(), Right));
        }
        safe = good;
    }
}

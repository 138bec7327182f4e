use fastrand::Rng;
use hotstrat::{Dyadic, Game};

use crate::plain::Tree;
use crate::{assert_prints, free, game};

fn trees(seed: u64, depth: u32, count: usize) -> Vec<Tree> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|_| Tree::random(&mut random, depth)).collect()
}

#[test]
fn canonical_forms_and_birthdays_match_the_plain_solver() {
    for tree in trees(1, 5, 1500) {
        let (value, canonical) = (tree.value(), tree.canonical());
        assert_eq!(Tree::of(&value), canonical, "{value}");
        assert_eq!(value.birthday(&free()).unwrap(), Dyadic::from(canonical.height()), "{value}");
    }
}

#[test]
fn order_and_sum_match_their_definitions() {
    for pair in trees(2, 4, 3000).chunks(2) {
        let [g, h] = [&pair[0], &pair[1]].map(Tree::canonical);
        assert_eq!(g.value() <= h.value(), g.at_most(&h));
        if g.height() + h.height() < 7 {
            assert_eq!(g.value() + h.value(), g.plus(&h).value());
        }
    }
}

#[test]
fn short_games_form_an_ordered_group() {
    for triple in trees(3, 5, 900).chunks(3) {
        let [g, h, k] = [0, 1, 2].map(|index| triple[index].value());
        assert_eq!((&g + &h) + &k, &g + (&k + &h));
        assert_eq!(&g + &h - &g, h);
        assert_eq!(g.partial_cmp(&h), (&g + &k).partial_cmp(&(&h + &k)));
        assert_eq!(-3 * &g, -(&g + &g + &g));
    }
}

#[test]
fn number_up_star_values_have_the_options_of_their_trees() {
    for (number, ups, nimber) in
        ["0", "-1", "3/4"].into_iter().flat_map(|x| (-3..=3).flat_map(move |u| (0..4).map(move |n| (x, u, n))))
    {
        let value = game(number) + ups * Game::up() + Game::nimber(nimber);
        let tree = Tree::of(&value);
        assert_eq!((tree.value(), tree.canonical()), (value.clone(), tree.clone()));
        assert_eq!(value.birthday(&free()).unwrap(), Dyadic::from(tree.height()), "{value}");
    }
}

/// Stops are held rounded, so numbers past the rounding take another path.
#[test]
fn huge_and_fine_numbers_translate_like_small_ones() {
    for x in ["2**16", "-2**16-1", "2**70", "1/2**12", "-3/2**13", "5+1/2**70"].map(game) {
        for pair in trees(4, 4, 200).chunks(2) {
            let [g, h] = [pair[0].value(), pair[1].value()];
            assert_eq!((&g + &x).partial_cmp(&(&h + &x)), g.partial_cmp(&h));
            let form = Game::from_options(&[&g + &x], &[&h + &x], &free()).unwrap();
            let plain = Game::from_options(&[g], &[h], &free()).unwrap();
            assert_eq!(form.to_number().is_some(), plain.to_number().is_some());
            assert!(plain.to_number().is_some() || form == plain + &x);
        }
    }
}

#[test]
fn a_far_star_compares_as_its_tree_does() {
    for tree in trees(5, 5, 300) {
        let g = tree.value();
        assert_eq!(g.partial_cmp(&game("^*1000000")), (&g - game("^*12")).partial_cmp(&Game::zero()), "{g}");
    }
}

#[test]
fn large_values_cost_nothing() {
    assert_prints(&[
        ("{2**70|}", "1180591620717411303425"),
        ("{1/2**70|1/2**69} == 3/2**71", "true"),
        ("birthday({2**70|0})", "1180591620717411303425"),
        ("2**70 * {1|0} == 2**69", "true"),
        ("*1000000 + *1", "*1000001"),
        ("2**40 * ^ > tiny(1)", "true"),
        ("birthday(100000 * ^ + {1|0})", "100003"),
    ]);
}

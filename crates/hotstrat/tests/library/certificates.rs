use hotstrat::{Certificate, Kernels, PartizanGraph, Player};
use serde_json::{Value, json};

use crate::free;
use crate::kernels::random_graph;

pub fn holds(stored: &Value) -> bool {
    Certificate::read(stored.to_string().as_bytes(), &free()).and_then(|read| read[0].verify(&free())).is_ok()
}

pub fn stored(certificate: &Certificate) -> Value {
    serde_json::from_str(&certificate.to_json()).unwrap()
}

#[test]
fn a_kernel_certificate_holds_only_where_its_claim_is_true() {
    let (rng, mut cycles) = (&mut fastrand::Rng::with_seed(8), 0);
    for _ in 0..3000 {
        let graph = random_graph(rng, 6);
        let kernels = Kernels::of(&graph, &free()).unwrap();
        let kernel = kernels.find(&free()).unwrap();
        let Some(mut claim) = kernels.certificate(kernel.as_deref()).as_ref().map(stored) else { continue };
        assert!(holds(&claim));
        cycles += usize::from(kernel.is_none());
        // The same proof, offered for other graphs.
        for other in (0..30).map(|_| random_graph(rng, 6)).filter(|other| other.positions() == graph.positions()) {
            claim["graph"]["moves"] = (0..other.positions()).map(|v| other.moves(v).collect::<Value>()).collect();
            match &kernel {
                Some(kernel) => assert_eq!(holds(&claim), other.flaw(kernel).unwrap().is_none()),
                None => {
                    assert!(!holds(&claim) || Kernels::of(&other, &free()).unwrap().find(&free()).unwrap().is_none())
                }
            }
        }
    }
    assert!(cycles > 100);
}

#[test]
fn an_odd_cycle_with_a_move_inside_it_is_not_closed() {
    let claim = |moves: Value| {
        json!({"format": "hotstrat-certificate", "version": 1, "claim": "closed_odd_cycle",
            "graph": {"names": ["a", "b", "c"], "moves": moves}, "cycle": [0, 1, 2], "lost": []})
    };
    assert!(holds(&claim(json!([[1], [2], [0]]))));
    assert!(!holds(&claim(json!([[1], [2, 0], [0]]))));
    assert!(!holds(&claim(json!([[1], [2], [7]]))));
}

#[test]
fn sides_hold_exactly_for_games_of_the_same_value() {
    let rng = &mut fastrand::Rng::with_seed(9);
    let mut random = || {
        let mut moves = || (0..4).map(|_| (0..rng.usize(..3)).map(|_| rng.usize(..4)).collect()).collect();
        PartizanGraph::new(moves(), moves(), 0).unwrap()
    };
    for _ in 0..1000 {
        let (graph, other) = (random(), random());
        let value = graph.value(&free()).unwrap();
        let [onside, offside] = Player::BOTH.map(|side| value.side_graph(side, &free()).unwrap());
        assert!(holds(&stored(&Certificate::of_sides(&graph, &onside, &offside))));
        assert_eq!(
            holds(&stored(&Certificate::of_sides(&other, &onside, &offside))),
            other.value(&free()).unwrap() == value
        );
    }
}

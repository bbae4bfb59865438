//! The checker accepts proofs that use every rule, and refuses false ones.

use std::collections::BTreeSet;

use reckon::solvers::circle::{self, Wire};
use reckon::solvers::{Seeded, patient};

use crate::checker::check;
use crate::common::{read, reckon};
use crate::solver::{gaps, scattered};

fn ends(wires: &[Wire]) -> Vec<[u64; 2]> {
    wires.iter().map(|wire| wire.ends()).collect()
}

#[test]
fn every_kind_of_search_leaves_a_proof() {
    let mut rings = Vec::from_iter(gaps().map(|(wires, _)| wires));
    // The first two need branches, and the last is wide enough for a core.
    rings.extend([(6, 900), (20, 900), (3, 1600)].map(|(seed, size)| circle::random(seed, size)));
    for seed in 1..3 {
        let mut random = Seeded::new(seed);
        let short = scattered(&mut random, 2000, 4000, 24);
        rings.push([short, scattered(&mut random, 16, 4000, 3999)].concat());
    }
    let mut rules = BTreeSet::new();
    for wires in rings {
        let (layout, proof) = circle::prove(&wires, &mut patient).unwrap();
        assert_eq!(check(&ends(&wires), &proof), Some(layout.removed()));
        rules.extend(
            proof
                .lines()
                .filter_map(|line| Some(line.split(' ').next()?.to_string())),
        );
        if wires.len() < 100 {
            assert_eq!(circle::solve(&wires, &mut patient), Ok(layout));
        }
    }
    for rule in "whole part merge cut prices bound drop branch ends sweep end".split(' ') {
        assert!(rules.contains(rule), "{rule}");
    }
}

#[test]
fn a_false_proof_is_refused() {
    let three = [[0, 3], [1, 4], [2, 5]];
    let claim = |steps: &str, outside: &str| {
        let proof = format!("wire 0 3 1;wire 1 4 1;wire 2 5 1;{steps};inside 0;outside{outside}");
        check(&three, &proof.replace(';', "\n"))
    };
    let by_cases = "branch 0 5;branch 1 5;branch 2 5;odd 0 1 2;end;end;end";
    for steps in ["sweep", "prices 1;bound", by_cases] {
        assert_eq!(claim(steps, " 1"), Some(1), "{steps}");
        for outside in ["", " 0", " 1 2"] {
            assert_eq!(claim(steps, outside), None, "{steps}:{outside}");
        }
    }
    for steps in [
        "end",
        "odd 0 1 2",
        "merge 0 1;sweep",
        "prices 1 0 1 1 1 2 1;bound",
        "branch 0 5;sweep",
    ] {
        assert_eq!(claim(steps, " 1"), None, "{steps}");
    }
    for steps in [
        "prices 1;drop 1 2;end",
        "ends 1 0 0 2 0 0;end",
        "whole 1 2;end",
    ] {
        assert_eq!(claim(steps, ""), None, "{steps}");
    }
    assert_eq!(check(&three, "wire 0 3 1\nend\ninside 0\noutside"), None);
}

#[test]
fn the_command_writes_a_proof_and_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let run = |file| {
        let code = format!("circle 0-3 2-5 4-1 3-0 --proof {file}");
        reckon(&["-q", "-e", &code]).within(&folder).run()
    };
    for file in ["a.proof", "a.proof", "a.txt"] {
        run(file).prints("1");
        let proof = read(folder.path().join(file));
        assert_eq!(check(&[[0, 3], [2, 5], [1, 4], [0, 3]], &proof), Some(1));
    }
    run("a.txt").fails("`.proof`");
}

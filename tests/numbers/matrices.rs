//! Elimination modulo primes, against plain elimination and against multiplying back.

use crate::common::quiet;

/// A unit on every entry sends a matrix through plain elimination instead.
const ORACLE: &str = "
set seed 7
def matrix(height width {entry -- x}) { 1 height range map { drop 1 width range map { drop entry } } }
def verify(a) {
  a 1m * -> plain
  a rank plain rank == assert
  a len a first len == if {
    a det plain det magnitude == assert
    a det 0 != if { a dup inverse matmul a len identity == assert }
  }
}
def trial({entry -- x}) {
  5 8 random -> n
  n n matrix { entry } dup verify
  dup 1 nth over 2 nth 3 * - 0 swap put verify
  n 5 9 random matrix { entry } verify
}
";

#[test]
fn both_eliminations_agree() {
    // The last is the first prime that is tried, which then divides some determinants.
    for entry in [
        "-1 1 random",
        "-99 99 random 1 30 random /",
        "-1e18 1e18 random 3 ^",
        "[0 0 1 1152921504606846883] 0 3 random nth",
    ] {
        quiet(&format!(
            "{ORACLE}\n12 times {{ trial {{ {entry} }} }} \"agreed\""
        ))
        .prints("agreed");
    }
}

#[test]
fn a_large_system_is_solved_exactly() {
    let code = "40 40 matrix { -99 99 random } -> a  1 40 range -> x  a a x matmul linsolve x ==";
    quiet(&format!("{ORACLE}\n{code}")).prints("true");
}

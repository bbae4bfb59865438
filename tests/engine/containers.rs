//! Many versions of a list and of a map, changed and read in any order, against plain vectors.

use reckon::Value;
use reckon::host::Sandbox;
use reckon::solvers::Seeded;
use reckon::value::number::Settings;
use reckon::value::{Context, List, Map, Text};

use crate::{rounds, spell};

fn item(random: &mut Seeded) -> Value {
    match random.below(40) {
        0 => "text".into(),
        1 => Value::from_iter([1i64]),
        _ => random.below(300).into(),
    }
}

/// Runs `step` on one of some versions, each with its model, having kept or dropped others.
fn with_versions<T: Clone>(first: impl Fn() -> T, step: impl Fn(&mut T, &mut Seeded, &Context)) {
    let (host, settings) = (Sandbox::default(), Settings::default());
    for seed in 0..rounds(40) {
        let (mut random, mut versions) = (Seeded::new(seed), vec![first()]);
        for _ in 0..300 {
            let chosen =
                versions.len() - 1 - random.below(versions.len()) / (1 + seed as usize % 4);
            match random.below(5) {
                0 | 1 => versions.push(versions[chosen].clone()),
                2 if versions.len() > 1 => drop(versions.remove(chosen)),
                _ => {}
            }
            let chosen = chosen.min(versions.len() - 1);
            step(
                &mut versions[chosen],
                &mut random,
                &Context::new(&host, &settings),
            );
        }
    }
}

#[test]
fn changing_a_list_changes_no_other_version() {
    let first = || {
        let model = Vec::from_iter((0..200i64).map(Value::from));
        (model.iter().cloned().collect::<List>(), model)
    };
    with_versions(first, |(list, model), random, context| {
        let (budget, at, value) = (context.budget(), random.below(model.len()), item(random));
        for at in [0, at, model.len() - 1, model.len()] {
            assert_eq!(spell(&list.get(at)), spell(model.get(at)));
        }
        match random.below(7) {
            0 => assert_eq!(spell(&list.pop(budget).unwrap()), spell(&model.pop())),
            1 => assert_eq!(
                spell(&list.shift(budget).unwrap()),
                spell([&model.remove(0)])
            ),
            2 => {
                list.push(value.clone(), budget).unwrap();
                model.push(value);
            }
            3 => {
                let plain: List = model.iter().cloned().collect();
                assert!(
                    Value::from(list.clone())
                        .equals(&plain.into(), context)
                        .unwrap()
                );
            }
            _ => {
                list.set(at, value.clone(), budget).unwrap();
                model[at] = value;
            }
        }
    });
}

#[test]
fn changing_a_map_changes_no_other_version() {
    let first = || {
        let (host, settings) = (Sandbox::default(), Settings::default());
        let model = Vec::from_iter((0..100).map(|key| (key, Value::from(key))));
        let pairs = model
            .iter()
            .map(|(key, value)| (Value::from(*key), value.clone()));
        (
            Map::gather(pairs, &Context::new(&host, &settings)).unwrap(),
            model,
        )
    };
    with_versions(
        first,
        |(map, model): &mut (Map, Vec<(usize, Value)>), random, context| {
            let (key, value) = (90 + random.below(20), item(random));
            let at = model.iter().position(|entry| entry.0 == key);
            let found = map.get(&key.into(), context).unwrap();
            assert_eq!(spell(&found), spell(at.map(|at| &model[at].1)));
            match (random.below(6), at) {
                (0, _) => {
                    let expected = model
                        .iter()
                        .flat_map(|(key, value)| [(*key).into(), value.clone()]);
                    let actual = Vec::from_iter(map.iter().flat_map(<[Value; 2]>::from));
                    assert_eq!(spell(&actual), spell(&Vec::from_iter(expected)));
                }
                (1 | 2, _) => {
                    map.remove(&key.into(), context).unwrap();
                    model.retain(|entry| entry.0 != key);
                }
                (_, at) => {
                    map.insert(key.into(), value.clone(), context).unwrap();
                    match at {
                        Some(at) => model[at].1 = value,
                        None => model.push((key, value)),
                    }
                }
            }
            assert_eq!(map.len(), model.len());
        },
    );
}

#[test]
fn slices_of_a_text_and_additions_to_them_keep_their_characters() {
    let first = || {
        let model = Vec::from_iter("aé😀b".repeat(200).chars());
        (Text::from(String::from_iter(&model)), model)
    };
    with_versions(first, |(text, model), random, _| {
        if random.below(2) == 0 {
            let more = ["x", "üü", "plain text"][random.below(3)];
            text.push(&more.into()).unwrap();
            model.extend(more.chars());
        } else {
            let kept = random.below(4)..model.len() - random.below(4);
            (*text, *model) = (text.slice(kept.clone()), model[kept].to_vec());
        }
        let at = random.below(model.len() + 1);
        assert_eq!(text.char_at(at), model.get(at).copied());
        assert_eq!(**text, String::from_iter(&*model));
    });
}

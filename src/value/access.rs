//! Reaching into a value: by a field's name, by a position or a key, or along a path of them.

use super::{Context, List, Map, Value};
use crate::diagnostic::{Diagnostic, Result, count, quote};

/// The index for a position among `length` items, where -1 is the last.
#[inline(always)]
pub fn index_of(position: i64, length: usize) -> Option<usize> {
    let index = if position < 0 {
        position + length as i64
    } else {
        position
    };
    usize::try_from(index).ok().filter(|&index| index < length)
}

impl Value {
    /// The field `.name`: a map's value for that text, or a field of an object.
    pub fn field(&self, name: &Value, context: &Context) -> Result<Value> {
        let Value::Text(text) = name else {
            unreachable!("a field is named by a text")
        };
        let found = match self {
            Self::Map(map) => return map.get(name, context)?.ok_or_else(|| self.lacks(name)),
            Self::Object(object) => object.field(text, context)?,
            _ => None,
        };
        found.ok_or_else(|| {
            let (name, found) = (&**text, self.describe());
            Diagnostic::new(format!("`.{name}` needs a map or a result, not {found}"))
                .help("`[name: 1]` is a map; `(COMMAND ...)` and `ans` push results")
        })
    }

    /// The item at a position of a list or a text, or the value for a key of a map.
    /// For a list, a key that is a list is a path. `None` if there is no such item.
    #[inline]
    pub fn lookup(&self, key: &Value, context: &Context) -> Result<Option<Value>> {
        match (self, key) {
            (Self::Map(map), _) => map.get(key, context),
            (Self::List(_), Self::List(path)) => {
                let mut item = self.clone();
                for key in path.iter() {
                    match item.lookup(&key, context)? {
                        Some(inner) => item = inner,
                        None => return Ok(None),
                    }
                }
                Ok(Some(item))
            }
            (Self::List(list), _) => {
                Ok(index_of(self.position(key)?, list.len()).and_then(|index| list.get(index)))
            }
            (Self::Text(text), _) => {
                let index = index_of(self.position(key)?, text.char_count());
                Ok(index.and_then(|index| text.char_at(index)).map(Value::from))
            }
            _ => Err(self.holds_nothing(key)),
        }
    }

    /// The same, where no such item is an error.
    #[inline]
    pub fn item(&self, key: &Value, context: &Context) -> Result<Value> {
        match (self.lookup(key, context)?, self, key) {
            (Some(item), ..) => Ok(item),
            (None, Self::List(_), Self::List(path)) => {
                (path.iter()).try_fold(self.clone(), |inner, key| inner.item(&key, context))
            }
            _ => Err(self.lacks(key)),
        }
    }

    /// Replaces an item, or adds a key to a map. After an error the value is as it was.
    #[inline]
    pub fn put(&mut self, key: Value, value: Value, context: &Context) -> Result<()> {
        match (&mut *self, key) {
            (Self::Map(map), key) => map.insert(key, value, context),
            (Self::List(_), Self::List(path)) => self.put_along(&path, 0, value, context),
            (Self::List(list), key) => {
                let Some(index) = key.to_i64().and_then(|at| index_of(at, list.len())) else {
                    return Err(self
                        .position(&key)
                        .err()
                        .unwrap_or_else(|| self.lacks(&key)));
                };
                list.set(index, value, context.budget())
            }
            (_, key) => Err(self.holds_nothing(&key)),
        }
    }

    /// Puts `value` at the place that `path` leads to, from its key number `step` on.
    fn put_along(
        &mut self,
        path: &List,
        step: usize,
        value: Value,
        context: &Context,
    ) -> Result<()> {
        let Some(key) = path.get(step) else {
            *self = value;
            return Ok(());
        };
        if step + 1 == path.len() {
            return self.put(key, value, context);
        }
        let mut inner = self.take_item(&key, context)?;
        let outcome = inner.put_along(path, step + 1, value, context);
        self.put(key, inner, context).and(outcome)
    }

    /// An item that is about to be replaced. The container lets go of it, so that it can change
    /// in place.
    pub fn take_item(&mut self, key: &Value, context: &Context) -> Result<Value> {
        let item = self.item(key, context)?;
        if let Some(placeholder) = item.placeholder() {
            self.put(key.clone(), placeholder, context)?;
        }
        Ok(item)
    }

    /// What stands in for an item that is out of its container, if it is worth taking out.
    #[inline]
    pub(crate) fn placeholder(&self) -> Option<Value> {
        match self {
            // A list of lists stays packed.
            Self::List(_) => Some(List::default().into()),
            Self::Map(_) | Self::Text(_) => Some(Self::Null),
            _ => None,
        }
    }

    /// `key` as a position in this list or text. One too large for an `i64` is past either end.
    #[inline]
    fn position(&self, key: &Value) -> Result<i64> {
        match key {
            Self::Number(number) if number.is_integer() => Ok(number.to_i64().unwrap_or(i64::MAX)),
            _ => Err(Diagnostic::new(format!(
                "a position in {} is an integer, not {}",
                self.kind(),
                key.describe()
            ))),
        }
    }

    #[cold]
    fn holds_nothing(&self, key: &Value) -> Diagnostic {
        let (key, found) = (key.describe(), self.describe());
        Diagnostic::new(format!(
            "{key} needs a list or a map to reach into, not {found}"
        ))
    }

    /// The error for a position or a key that this list, text or map does not have.
    #[cold]
    pub fn lacks(&self, key: &Value) -> Diagnostic {
        let spelt = key.glimpse(60);
        let size = match self {
            Self::Map(map) => return no_such_key(map, key, spelt),
            Self::Text(text) => count(text.char_count(), "character"),
            _ => count(self.size().map_or(0, |size| size.len), "item"),
        };
        let (position, kind) = (spelt.unwrap_or_else(|| "that far out".into()), self.kind());
        Diagnostic::new(format!(
            "there is no position {position} in {kind} of {size}"
        ))
        .help("positions count from 0, and -1 is the last")
    }
}

fn no_such_key(map: &Map, key: &Value, spelt: Option<String>) -> Diagnostic {
    const LISTED: usize = 12;
    let key = spelt.map_or_else(|| format!("that is {}", key.kind()), |spelt| quote(&spelt));
    let error = Diagnostic::new(format!("this map has no key {key}"));
    let keys = map.iter().take(LISTED).map(|(key, _)| key.glimpse(30));
    match keys.collect::<Option<Vec<_>>>() {
        Some(keys) if (1..=LISTED).contains(&map.len()) => error.help(format_args!(
            "it has {}; `get-or` gives a default",
            keys.join(" ")
        )),
        _ => error.help("`has?` tests for a key, and `get-or` gives a default"),
    }
}

//! The kinds of value that are not built into the engine. Each is one type with this trait.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::Hasher;
use std::rc::Rc;

use super::{Context, Form, Operator, Value};
use crate::diagnostic::Result;

/// A kind of value, such as a solver's result. It never changes once it is made.
pub trait Object: Any + Debug {
    /// What a message calls it: `a result`.
    fn kind(&self) -> &'static str;

    /// Adds it to `out`, in one of the forms of a value.
    fn write(&self, out: &mut String, form: Form, context: &Context) -> Result<()>;

    /// How it compares with a value of any kind; `None` if there is no order between them.
    fn compare(&self, _other: &Value, _context: &Context) -> Result<Option<Ordering>> {
        Ok(None)
    }

    /// Whether it equals another object, of any kind.
    fn equals(&self, other: &Value, context: &Context) -> Result<bool>;

    /// Hashes it as a map's key, in such a way that equal values hash alike.
    fn hash(&self, hasher: &mut dyn Hasher, context: &Context) -> Result<()>;

    /// Its field `.name`; `None` if this kind has no fields.
    fn field(&self, _name: &str, _context: &Context) -> Result<Option<Value>> {
        Ok(None)
    }

    /// An operator on `operands`, of which it is one; `None` if this kind does not define that.
    fn operate(&self, _: Operator, _operands: &[Value], _: &Context) -> Result<Option<Value>> {
        Ok(None)
    }

    /// About how much memory it keeps alive. It must give the same figure every time.
    fn bytes(&self) -> usize {
        size_of_val(self)
    }
}

impl Value {
    /// An object as a value.
    pub fn object(object: impl Object) -> Self {
        Self::Object(Rc::new(object))
    }

    /// The object, if the value is one of type `T`.
    #[inline]
    pub fn downcast<T: Object>(&self) -> Option<&T> {
        match self {
            Self::Object(object) => (&**object as &dyn Any).downcast_ref(),
            _ => None,
        }
    }
}

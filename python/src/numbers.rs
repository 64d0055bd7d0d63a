//! Python's numbers as exact ones, and back.

use std::borrow::Cow;

use pyo3::buffer::{Element, PyBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PyMemoryView, PySet, PyString,
    PyTuple, PyType,
};
use pyo3::{IntoPyObjectExt, intern};
use turnwise::input::{self, Format, Reading};
use turnwise::{Amount, Unit};

use crate::call::Object;
use crate::errors::{MemoryLimitError, warn};
use crate::settings::Settings;

/// A position's numbers.
pub enum Numbers {
    Owned(Vec<i64>),
    /// Contiguous, and not empty.
    Lent(PyBuffer<i64>),
}

impl Numbers {
    /// From a text in any form that the command line reads, an array, or any iterable of numbers.
    pub fn read(source: &Object, format: Format, settings: &Settings) -> PyResult<(Self, Unit)> {
        let (py, budget) = (source.py(), &settings.options.budget);
        let reading = if let Some(text) = file_text(source)? {
            input::read(&*text, &format, budget)
        } else if let Some(array) = Self::of_array(source)? {
            return Ok((array, Unit::default()));
        } else {
            let mut items = items(source, budget.memory_limit())?;
            let length = source.cast::<PyList>().map_or(0, |list| list.len());
            let mut whole = Vec::with_capacity(length);
            let odd_one = loop {
                let Some(item) = items.next().transpose()? else {
                    return Ok((Self::Owned(whole), Unit::default()));
                };
                let Ok(number) = item.extract() else { break item };
                whole.push(number);
            };
            // Decimals, and numbers out of range, go through the reader.
            let rest = [Ok(odd_one)].into_iter().chain(items).map(|item| number_text(&item?));
            let words = whole.iter().map(|number| Ok(number.to_string())).chain(rest);
            input::read_words(&[bracketed(words)?], &format.with_counted(Some(false)), budget)
        };
        let Reading { values, unit, notes, .. } = settings.interrupts.outcome(reading)?;
        notes.iter().try_for_each(|note| warn(py, note))?;
        Ok((Self::Owned(values), unit))
    }

    fn of_array(source: &Object) -> PyResult<Option<Self>> {
        let is_sequence = source.is_instance_of::<PyList>() || source.is_instance_of::<PyTuple>();
        // A masked array's buffer would show the values that its mask hides.
        if is_sequence || source.hasattr(intern!(source.py(), "mask"))? {
            return Ok(None);
        }
        let is_lendable = |array: &PyBuffer<i64>| array.is_c_contiguous() && array.item_count() > 0;
        if let Some(array) = buffer(source).filter(is_lendable) {
            return Ok(Some(Self::Lent(array)));
        }
        let signed = [widened::<i64>, widened::<i32>, widened::<i16>, widened::<i8>];
        let unsigned = [widened::<u32>, widened::<u16>, widened::<u8>];
        signed.iter().chain(&unsigned).find_map(|widen| widen(source)).transpose()
    }

    pub fn values(&self) -> &[i64] {
        match self {
            Self::Owned(values) => values,
            // SAFETY: the buffer is aligned, contiguous, not empty and of this type, and its owner
            // keeps it in place until it is released. As with NumPy's own functions, another thread
            // must not write to an array while it is being read.
            #[expect(unsafe_code, reason = "this is what reading an array without a copy takes")]
            Self::Lent(array) => unsafe {
                std::slice::from_raw_parts(array.buf_ptr().cast(), array.item_count())
            },
        }
    }
}

/// What a file might hold, if the source is a text or bytes.
pub fn file_text<'a>(source: &'a Object) -> PyResult<Option<Cow<'a, [u8]>>> {
    if let Ok(text) = source.cast::<PyString>() {
        return Ok(Some(text.to_str()?.as_bytes().into()));
    } else if let Ok(bytes) = source.cast::<PyBytes>() {
        return Ok(Some(bytes.as_bytes().into()));
    }
    let copy = || Ok(PyBuffer::<u8>::get(source)?.to_vec(source.py())?.into());
    is_raw_bytes(source)?.then(copy).transpose()
}

/// Whether it holds the bytes of a file, as `bytes` does, and not an array of small numbers.
fn is_raw_bytes(source: &Object) -> PyResult<bool> {
    static MMAP: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if source.is_instance_of::<PyMemoryView>() {
        return Ok(source.getattr("format")?.eq("B")? && is_raw_bytes(&source.getattr("obj")?)?);
    }
    Ok(source.is_instance_of::<PyBytes>()
        || source.is_instance_of::<PyByteArray>()
        || source.is_instance(MMAP.import(source.py(), "mmap", "mmap")?)?)
}

/// A flat array of this type, in this machine's byte order.
fn buffer<T: Element>(source: &Object) -> Option<PyBuffer<T>> {
    let is_native = |format: &[u8]| matches!(format, [_] | [b'@' | b'=', _]);
    let array = PyBuffer::get(source).ok();
    array.filter(|array| array.dimensions() == 1 && is_native(array.format().to_bytes()))
}

fn widened<T: Element + Into<i64>>(source: &Object) -> Option<PyResult<Numbers>> {
    let values = buffer::<T>(source)?.to_vec(source.py());
    Some(values.map(|values| Numbers::Owned(values.into_iter().map(T::into).collect())))
}

/// The items of an iterable, which may have no end.
fn items<'py>(
    source: &Object<'py>,
    max_memory: u64,
) -> PyResult<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    let is_set = source.is_instance_of::<PySet>() || source.is_instance_of::<PyFrozenSet>();
    if is_set || source.is_instance_of::<PyDict>() {
        let kind = source.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a {kind} is not a row of numbers; give a list")));
    }
    let py = source.py();
    Ok(source.try_iter()?.zip(1u64..).map(move |(item, count)| {
        if count % 4096 == 0 {
            py.check_signals()?;
            if count * size_of::<i64>() as u64 > max_memory {
                let message = "the position needs more memory than the limit; raise max_memory";
                return Err(MemoryLimitError::new_err(message));
            }
        }
        item
    }))
}

pub fn is_number(value: &Object) -> PyResult<bool> {
    static NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let is_other = || value.is_instance(NUMBER.import(value.py(), "numbers", "Number")?);
    Ok(value.is_instance_of::<PyInt>() || !value.is_instance_of::<PyList>() && is_other()?)
}

/// A number as it prints, which for a float is the shortest decimal that means it.
fn number_text(value: &Object) -> PyResult<String> {
    match value.extract::<i64>() {
        Ok(whole) => Ok(whole.to_string()),
        Err(_) if is_number(value)? => value.str()?.extract(),
        Err(_) => Err(PyTypeError::new_err(format!("{} is not a number", value.repr()?))),
    }
}

/// A number, a text in quotes, or lists of these nested at most so deep.
pub fn literal(value: &Object, depth: u8, max_memory: u64) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        // Plain quotes would be data to a text that allows them.
        return Ok(format!("“{}”", text.to_str()?.replace('\\', "\\\\").replace('”', "\\”")));
    }
    if depth == 0 || is_number(value)? {
        return number_text(value);
    }
    // A number as text takes some eight times the room.
    bracketed(items(value, max_memory / 8)?.map(|item| literal(&item?, depth - 1, max_memory)))
}

fn bracketed(items: impl Iterator<Item = PyResult<String>>) -> PyResult<String> {
    Ok(format!("[{}]", items.collect::<PyResult<Vec<_>>>()?.join(", ")))
}

/// In Python it is an `int`, or a `Decimal` if the position had decimals.
#[derive(Clone, Copy, PartialEq)]
pub struct Exact(pub Amount);

impl<'py> IntoPyObject<'py> for Exact {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        match self.0.unit.decimals {
            0 => self.0.count.into_bound_py_any(py),
            _ => DECIMAL.import(py, "decimal", "Decimal")?.call1((self.0.plain().to_string(),)),
        }
    }
}

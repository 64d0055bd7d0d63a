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
use turnwise::{Amount, Total, Unit};

use crate::errors::{MemoryLimitError, warn};
use crate::settings::Settings;

/// A position's numbers.
pub(crate) struct Numbers {
    values: Values,
    pub(crate) unit: Unit,
}

enum Values {
    Owned(Vec<i64>),
    /// Contiguous, and not empty.
    Lent(PyBuffer<i64>),
}

impl From<Vec<i64>> for Numbers {
    fn from(values: Vec<i64>) -> Self {
        Self { values: Values::Owned(values), unit: Unit::default() }
    }
}

impl Numbers {
    /// From a text in any form that the command line reads, an array, or any iterable of numbers.
    pub(crate) fn read(
        source: &Bound<'_, PyAny>,
        mut format: Format,
        settings: &Settings,
    ) -> PyResult<Self> {
        let (py, budget) = (source.py(), &settings.options.budget);
        let reading = if let Some(text) = file_text(source)? {
            input::read(&*text, &format, budget)
        } else if let Some(array) = Self::of_array(source)? {
            return Ok(array);
        } else {
            let mut items = items(source, settings.max_memory)?;
            let mut whole =
                Vec::with_capacity(source.cast::<PyList>().map_or(0, |list| list.len()));
            let odd_one = loop {
                let Some(item) = items.next().transpose()? else { return Ok(whole.into()) };
                match item.extract() {
                    Ok(number) => whole.push(number),
                    Err(_) => break item,
                }
            };
            // Decimals, and numbers out of range, go through the reader.
            let rest = [Ok(odd_one)].into_iter().chain(items).map(|item| number_text(&item?));
            let words = whole.iter().map(|number| Ok(number.to_string())).chain(rest);
            format.counted = Some(false);
            let list = format!("[{}]", words.collect::<PyResult<Vec<_>>>()?.join(", "));
            input::read_words(&[list], &format, budget)
        };
        let Reading { values, unit, notes, .. } = settings.interrupts.outcome(reading)?;
        notes.iter().try_for_each(|note| warn(py, note))?;
        Ok(Self { values: Values::Owned(values), unit })
    }

    fn of_array(source: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let py = source.py();
        // A masked array's buffer would show the values that its mask hides.
        if source.is_instance_of::<PyList>()
            || source.is_instance_of::<PyTuple>()
            || source.hasattr(intern!(py, "mask"))?
        {
            return Ok(None);
        }
        if let Some(array) = buffer::<i64>(source) {
            if array.is_c_contiguous() && array.item_count() > 0 {
                return Ok(Some(Self { values: Values::Lent(array), unit: Unit::default() }));
            }
            return Ok(Some(array.to_vec(py)?.into()));
        }
        let narrower = [widened::<i32>, widened::<i16>, widened::<i8>];
        let unsigned = [widened::<u32>, widened::<u16>, widened::<u8>];
        narrower.iter().chain(&unsigned).find_map(|widen| widen(source)).transpose()
    }

    pub(crate) fn values(&self) -> &[i64] {
        match &self.values {
            Values::Owned(values) => values,
            // SAFETY: the buffer is aligned, contiguous, not empty and of this type, and its owner
            // keeps it in place until it is released. As with NumPy's own functions, another thread
            // must not write to an array while it is being read.
            #[expect(unsafe_code, reason = "this is what reading an array without a copy takes")]
            Values::Lent(array) => unsafe {
                std::slice::from_raw_parts(array.buf_ptr().cast(), array.item_count())
            },
        }
    }
}

/// What a file might hold, if the source is a text or bytes.
pub(crate) fn file_text<'a>(source: &'a Bound<'_, PyAny>) -> PyResult<Option<Cow<'a, [u8]>>> {
    Ok(if let Ok(text) = source.cast::<PyString>() {
        Some(text.to_str()?.as_bytes().into())
    } else if let Ok(bytes) = source.cast::<PyBytes>() {
        Some(bytes.as_bytes().into())
    } else if is_raw_bytes(source)? {
        Some(PyBuffer::<u8>::get(source)?.to_vec(source.py())?.into())
    } else {
        None
    })
}

/// Whether it holds the bytes of a file, as `bytes` does, and not an array of small numbers.
fn is_raw_bytes(source: &Bound<'_, PyAny>) -> PyResult<bool> {
    static MMAP: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if source.is_instance_of::<PyMemoryView>() {
        return Ok(source.getattr("format")?.eq("B")? && is_raw_bytes(&source.getattr("obj")?)?);
    }
    Ok(source.is_instance_of::<PyBytes>()
        || source.is_instance_of::<PyByteArray>()
        || source.is_instance(MMAP.import(source.py(), "mmap", "mmap")?)?)
}

/// A flat array of this type, in this machine's byte order.
fn buffer<T: Element>(source: &Bound<'_, PyAny>) -> Option<PyBuffer<T>> {
    let is_native = |format: &[u8]| matches!(format, [_] | [b'@' | b'=', _]);
    let array = PyBuffer::get(source).ok();
    array.filter(|array| array.dimensions() == 1 && is_native(array.format().to_bytes()))
}

fn widened<T: Element + Into<i64>>(source: &Bound<'_, PyAny>) -> Option<PyResult<Numbers>> {
    let values = buffer::<T>(source)?.to_vec(source.py());
    Some(values.map(|values| Vec::from_iter(values.into_iter().map(T::into)).into()))
}

/// The items of an iterable, which may have no end.
fn items<'py>(
    source: &Bound<'py, PyAny>,
    max_memory: u64,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    if source.is_instance_of::<PyDict>()
        || source.is_instance_of::<PySet>()
        || source.is_instance_of::<PyFrozenSet>()
    {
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

fn decimal(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    DECIMAL.import(py, "decimal", "Decimal")
}

pub(crate) fn is_number(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    static NUMBER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if value.is_instance_of::<PyList>() {
        return Ok(false);
    }
    Ok(value.is_instance_of::<PyInt>()
        || value.is_instance(NUMBER.import(value.py(), "numbers", "Number")?)?)
}

/// A number as it prints, which for a float is the shortest decimal that means it.
fn number_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(whole) = value.extract::<i64>() {
        return Ok(whole.to_string());
    }
    if !is_number(value)? {
        return Err(PyTypeError::new_err(format!("{} is not a number", value.repr()?)));
    }
    Ok(value.str()?.to_str()?.into())
}

/// A rule file's input as it would follow `name=` on the command line.
pub(crate) fn input_text(value: &Bound<'_, PyAny>, max_memory: u64) -> PyResult<String> {
    value.extract().or_else(|_| literal(value, 2, max_memory))
}

/// A number, a text in quotes, or lists of these nested at most so deep.
pub(crate) fn literal(value: &Bound<'_, PyAny>, depth: u8, max_memory: u64) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        // Plain quotes would be data to a text that allows them.
        return Ok(format!("“{}”", text.to_str()?.replace('\\', "\\\\").replace('”', "\\”")));
    }
    if depth == 0 || is_number(value)? {
        return number_text(value);
    }
    // A number as text takes some eight times the room.
    let texts = items(value, max_memory / 8)?.map(|item| literal(&item?, depth - 1, max_memory));
    Ok(format!("[{}]", texts.collect::<PyResult<Vec<_>>>()?.join(", ")))
}

/// The total, unless there is none or play never ends.
pub(crate) fn finite(total: Option<Total>) -> Option<i128> {
    total.and_then(Total::count)
}

/// Of a game of one total, whether play never ends.
pub(crate) fn is_endless(total: Option<Total>) -> Option<bool> {
    total.map(|total| total.count().is_none())
}

/// An `int`, or a `Decimal` if the position had decimals.
pub(crate) fn exact(py: Python<'_>, amount: Amount) -> PyResult<Bound<'_, PyAny>> {
    match amount.unit.decimals {
        0 => amount.count.into_bound_py_any(py),
        _ => decimal(py)?.call1((amount.plain().to_string(),)),
    }
}

pub(crate) fn exact_pair(py: Python<'_>, pair: [Amount; 2]) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, [exact(py, pair[0])?, exact(py, pair[1])?])
}

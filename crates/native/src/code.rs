//! Machine code, and the calls into it. All that is unsafe about native code is here.
//!
//! The code is sound because the generator proves the range of every number that it makes an address
//! from, given a key of the packing that it was made for. It writes only to its own stack, to the
//! [`Context`], and to so many edges and names as it is given room for.
#![expect(unsafe_code, reason = "running generated code")]

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use cranelift_codegen::ir::{AbiParam, Function, Signature, UserFuncName, types};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::tree::Edge;

use super::packing::Key;

/// What a call takes and gives, besides its arguments.
#[derive(Default)]
#[repr(C)]
pub(super) struct Context {
    /// The table of values. A key is looked up at its place under this mask, which is 0 for none.
    pub cells: *const u8,
    pub mask: u64,
    /// Where to write a hash of each edge's name, in a game whose moves might share one.
    pub names: *mut u64,
    /// How many more turns the loops may take.
    pub fuel: i64,
    pub value: i64,
    pub count: u64,
}

/// What a call returns.
pub(super) mod status {
    /// `count` edges were written. The best of the moves that were looked up is in `value`.
    pub const LISTED: i64 = 0;
    /// The same, but there was no room for more.
    pub const CUT: i64 = 1;
    /// The game is over, and `value` is the payment or the outcome's sign.
    pub const OVER: i64 = 2;
    /// The rules failed, or needed more than native code has. The interpreter can tell which.
    pub const FAILED: i64 = 3;
    /// `value` does not fit the field `count / 2`; or that field's items, if `count` is odd.
    pub const MISSED: i64 = 4;
}

/// Takes the context, the key, where to write edges, and how many may be written.
type Entry = unsafe extern "C" fn(*mut Context, *const u64, *mut u8, usize) -> i64;

/// The lists that the code has the addresses of.
pub(super) struct Constants {
    pub _shared: Arc<MeteredVec<i64>>,
    pub own: Vec<MeteredVec<i64>>,
}

pub(super) struct Code {
    module: ManuallyDrop<JITModule>,
    entries: Vec<Entry>,
    pub constants: Constants,
    words: usize,
    /// The size of the table that it may look keys up in.
    table_bytes: usize,
}

impl Code {
    /// `None`, on a processor that Cranelift does not know, or a system that it would fail on.
    pub fn new(constants: Constants, words: usize, table_bytes: usize) -> Option<Self> {
        let mut flags = settings::builder();
        let verify = if cfg!(test) { "true" } else { "false" };
        for (name, value) in [
            ("opt_level", "speed"),
            ("enable_verifier", verify),
            ("enable_alias_analysis", "false"),
            ("unwind_info", "false"),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ] {
            flags.set(name, value).ok()?;
        }
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        if isa.pointer_bits() != 64 || cfg!(target_endian = "big") {
            return None;
        }
        // The module makes this same call, and panics if it fails. On AArch64 Linux it is
        // `membarrier`, which a sandbox may refuse.
        wasmtime_jit_icache_coherence::pipeline_flush_mt().ok()?;
        let module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
        let module = ManuallyDrop::new(module);
        Some(Self { module, entries: Vec::new(), constants, words, table_bytes })
    }

    /// An empty routine to write.
    pub fn blank(&self) -> (Function, TargetFrontendConfig) {
        let mut signature: Signature = self.module.make_signature();
        signature.params = vec![AbiParam::new(types::I64); 4];
        signature.returns.push(AbiParam::new(types::I64));
        let function = Function::with_name_signature(UserFuncName::default(), signature);
        (function, self.module.target_config())
    }

    /// Compiles the next routine. `None`, on a system that forbids executable pages.
    pub fn add(&mut self, function: Function) -> Option<()> {
        let id = self.module.declare_anonymous_function(&function.signature).ok()?;
        let mut context = cranelift_codegen::Context::for_function(function);
        let defined = self.module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        self.module.finalize_definitions().ok()?;
        let address = self.module.get_finalized_function(id);
        // SAFETY: it was compiled with the signature that `blank` gives.
        self.entries.push(unsafe { std::mem::transmute::<*const u8, Entry>(address) });
        Some(())
    }

    #[inline(always)]
    pub fn routine(&self, number: usize) -> Routine<'_> {
        let Self { words, table_bytes, .. } = *self;
        Routine { entry: self.entries[number], words, table_bytes, code: PhantomData }
    }
}

/// One routine of some code, which any thread may run.
#[derive(Clone, Copy)]
pub(super) struct Routine<'c> {
    entry: Entry,
    words: usize,
    table_bytes: usize,
    code: PhantomData<&'c ()>,
}

impl Routine<'_> {
    /// Runs it on a key of its packing, and returns its status. `cells` and `names` may be empty, if
    /// it is not to look keys up or does not write names.
    #[inline(always)]
    pub fn run<const WORDS: usize>(
        self,
        key: &Key<WORDS>,
        (edges, names): (&mut [Edge<Key<WORDS>>], &mut [u64]),
        cells: Cells<'_>,
        context: &mut Context,
    ) -> i64 {
        static UNKNOWN: u64 = 0;
        assert!(WORDS == self.words && (cells.len == 0 || cells.len == self.table_bytes));
        assert!(names.is_empty() || names.len() >= edges.len());
        (context.cells, context.mask) = match cells.len {
            0 => ((&raw const UNKNOWN).cast(), 0),
            _ => (cells.start, u64::MAX),
        };
        context.names = if names.is_empty() { std::ptr::null_mut() } else { names.as_mut_ptr() };
        // SAFETY: see the top of this file. The module and the constants outlive `self`.
        unsafe { (self.entry)(context, key.0.as_ptr(), edges.as_mut_ptr().cast(), edges.len()) }
    }
}

/// An array of values, as native code reads it.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    start: *const u8,
    len: usize,
    borrowed: PhantomData<&'a [u8]>,
}

impl<'a> From<&'a [u8]> for Cells<'a> {
    #[inline(always)]
    fn from(cells: &'a [u8]) -> Self {
        Self { start: cells.as_ptr(), len: cells.len(), borrowed: PhantomData }
    }
}

/// An array that threads write while their native code reads it. Each read and write is of one whole,
/// aligned cell, and so is atomic.
#[derive(Clone, Copy)]
pub(super) struct SharedCells<'a, const BYTES: usize>(Cells<'a>);

// SAFETY: it has the only borrow of the array, and every access is atomic.
unsafe impl<const BYTES: usize> Sync for SharedCells<'_, BYTES> {}

impl<'a, const BYTES: usize> SharedCells<'a, BYTES> {
    /// `None`, if the array is not aligned.
    pub fn new(cells: &'a mut [u8]) -> Option<Self> {
        let (len, start) = (cells.len(), cells.as_mut_ptr().cast_const());
        let cells = Cells { start, len, borrowed: PhantomData };
        start.addr().is_multiple_of(BYTES).then_some(Self(cells))
    }

    #[inline(always)]
    pub fn to_read(self) -> Cells<'a> {
        self.0
    }

    #[inline(always)]
    pub fn write(self, place: usize, code: u64) {
        assert!(place < self.0.len / BYTES);
        // SAFETY: the cell is aligned, and lies in an array that was borrowed to be written.
        unsafe {
            let cell = self.0.start.add(place * BYTES).cast_mut();
            match BYTES {
                1 => AtomicU8::from_ptr(cell).store(code as u8, Relaxed),
                2 => AtomicU16::from_ptr(cell.cast()).store(code as u16, Relaxed),
                4 => AtomicU32::from_ptr(cell.cast()).store(code as u32, Relaxed),
                8 => AtomicU64::from_ptr(cell.cast()).store(code, Relaxed),
                _ => unreachable!("a cell is a whole number"),
            }
        }
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: no routine is running, and their addresses go with `self`.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

/// The functions that native code calls, each on two numbers. None panics, whatever it is given.
pub(super) mod calls {
    use turnwise_core::{Error, arithmetic};
    use turnwise_language::{Builtin, Meaning};

    pub type Call = unsafe extern "C" fn(i64, i64) -> i64;

    pub extern "C" fn gcd(a: i64, b: i64) -> i64 {
        arithmetic::gcd(a.unsigned_abs(), b.unsigned_abs()) as i64
    }

    pub extern "C" fn isqrt(number: i64, _: i64) -> i64 {
        number.max(0).isqrt()
    }

    /// # Safety
    ///
    /// There must be `len` numbers at `address`, which nothing else is using.
    pub unsafe extern "C" fn sort(address: i64, len: i64) -> i64 {
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts_mut(address as *mut i64, len as usize) }
            .sort_unstable();
        0
    }

    /// How many numbers come before the results in the frame of [`builtin`].
    pub const ARGUMENTS: usize = 3;

    /// Applies a built-in's meaning, and returns how many results it wrote; or −1, if it failed or
    /// had too little room.
    ///
    /// # Safety
    ///
    /// `entry` must be the address of a [`Builtin`]. At `frame` must be its two arguments and the room,
    /// and then that much room, which nothing else is using. The arguments of a fold must be the address
    /// and the length of a list.
    pub unsafe extern "C" fn builtin(entry: i64, frame: i64) -> i64 {
        let (frame, mut count) = (frame as *mut i64, 0);
        // SAFETY: the caller's promise.
        let (builtin, [a, b, room]) =
            unsafe { (&*(entry as *const Builtin), *frame.cast::<[i64; ARGUMENTS]>()) };
        let mut push = |results: &[i64]| {
            if count + results.len() as i64 > room {
                return Err(Error::limit("there is no room"));
            }
            let next = frame.wrapping_add(ARGUMENTS + count as usize);
            // SAFETY: it is within the room.
            unsafe { next.copy_from(results.as_ptr(), results.len()) };
            count += results.len() as i64;
            Ok(())
        };
        let outcome = match builtin.meaning {
            Meaning::Number(function) => function(a, b).and_then(|result| push(&[result])),
            Meaning::List { make, .. } => make(a, b, &mut push),
            Meaning::Fold(fold) => {
                // SAFETY: the caller's promise.
                let items = (0..b as usize).map(|place| unsafe { *(a as *const i64).add(place) });
                (fold.finish)(items.fold(fold.start, fold.step)).and_then(|all| push(&[all]))
            }
            _ => return -1,
        };
        outcome.map_or(-1, |()| count)
    }
}

//! Reads Python's pickles as data. A call is recorded and never made, and only the names that a
//! dictionary of tensors needs are accepted.

use rustc_hash::FxHashMap;
use safetensors::Dtype;

use super::stored::damaged;
use crate::Result;
use crate::error::error;

/// Thousands of tensors need a fraction of this.
const MOST_OPERATIONS: usize = 10_000_000;

/// A place in [`Pickle::objects`]. Objects refer to each other so, and a cycle or a fan-out costs nothing.
pub type Id = usize;

pub enum Object<'a> {
    Number(i64),
    Text(&'a str),
    /// A tuple, a list, or a dictionary's keys and values in turn.
    Items(Vec<Id>),
    Name(Name),
    /// A tensor, with the arguments that would have built it.
    Tensor(Id),
    /// A reference to data outside the pickle.
    Persistent(Id),
    /// `None`, a boolean, a float or a large integer.
    Other,
}

#[derive(Clone, Copy)]
pub enum Name {
    OrderedDict,
    RebuildTensor,
    RebuildParameter,
    Storage(Dtype),
}

impl Name {
    fn find(module: &str, name: &str) -> Result<Self> {
        Ok(match (module, name) {
            ("collections", "OrderedDict") => Self::OrderedDict,
            ("torch._utils", "_rebuild_tensor" | "_rebuild_tensor_v2") => Self::RebuildTensor,
            ("torch._utils", "_rebuild_parameter") => Self::RebuildParameter,
            ("torch", "FloatStorage") => Self::Storage(Dtype::F32),
            ("torch", "HalfStorage") => Self::Storage(Dtype::F16),
            ("torch", "BFloat16Storage") => Self::Storage(Dtype::BF16),
            ("torch", "DoubleStorage") => Self::Storage(Dtype::F64),
            ("torch", "LongStorage") => Self::Storage(Dtype::I64),
            ("torch", "IntStorage") => Self::Storage(Dtype::I32),
            ("torch", "ByteStorage" | "BoolStorage") => Self::Storage(Dtype::U8),
            _ => {
                let name = format!("{module:.80}.{name:.80}");
                return Err(error!(
                    InvalidData,
                    "the pickle asks for `{}`, which plain weights do not need; nothing in it was run",
                    name.escape_debug()
                ));
            }
        })
    }
}

#[derive(Default)]
pub struct Pickle<'a> {
    pub objects: Vec<Object<'a>>,
    pub root: Id,
    stack: Vec<Id>,
    marks: Vec<usize>,
    memo: FxHashMap<usize, Id>,
}

pub fn take<'a>(input: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    input.split_off(..count).ok_or_else(|| damaged("it ends early"))
}

/// A little-endian number of `width` bytes.
pub fn unsigned(input: &mut &[u8], width: usize) -> Result<usize> {
    Ok(take(input, width)?.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
}

fn counted<'a>(input: &mut &'a [u8], width: usize) -> Result<&'a [u8]> {
    let count = unsigned(input, width)?;
    take(input, count)
}

fn line<'a>(input: &mut &'a [u8]) -> Result<&'a str> {
    let length = input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len());
    str::from_utf8(&take(input, length + 1)?[..length]).map_err(damaged)
}

fn signed(bytes: &[u8]) -> Object<'static> {
    let sign = -i64::from(bytes.last().is_some_and(|&top| top >= 0x80));
    match bytes.len() {
        ..=8 => Object::Number(bytes.iter().rfold(sign, |value, &byte| value << 8 | i64::from(byte))),
        _ => Object::Other,
    }
}

fn malformed() -> crate::Error {
    damaged("its pickle is not one of tensors")
}

impl<'a> Pickle<'a> {
    /// Reads one pickle of protocol 2 to 5 off the start of `input`.
    pub fn read(input: &mut &'a [u8]) -> Result<Self> {
        let mut pickle = Self::default();
        for _ in 0..MOST_OPERATIONS {
            match take(input, 1)?[0] {
                b'.' => return Ok(Self { root: pickle.pop()?, ..pickle }),
                code => pickle.operate(code, input)?,
            }
        }
        Err(malformed())
    }

    /// The codes are those of Python's `pickletools`.
    fn operate(&mut self, code: u8, input: &mut &'a [u8]) -> Result<()> {
        let width = if matches!(code, b'X' | b'T' | b'r' | b'j') { 4 } else { 1 };
        match code {
            // PROTO and FRAME
            0x80 => _ = take(input, 1)?,
            0x95 => _ = take(input, 8)?,
            b'N' | 0x88 | 0x89 => self.push(Object::Other),
            b'G' => take(input, 8).map(|_| self.push(Object::Other))?,
            b'K' => self.push(Object::Number(unsigned(input, 1)? as i64)),
            b'M' => self.push(Object::Number(unsigned(input, 2)? as i64)),
            b'J' => self.push(signed(take(input, 4)?)),
            0x8a => self.push(signed(counted(input, 1)?)),
            b'X' | b'T' | b'U' | 0x8c => {
                self.push(Object::Text(str::from_utf8(counted(input, width)?).map_err(damaged)?));
            }
            b'(' => self.marks.push(self.stack.len()),
            b')' | b']' | b'}' => self.push(Object::Items(Vec::new())),
            // TUPLE, and TUPLE1 to TUPLE3
            b't' => self.pop_marked().map(|items| self.push(Object::Items(items)))?,
            0x85..=0x87 => {
                self.pop_some((code - 0x84).into()).map(|items| self.push(Object::Items(items)))?
            }
            // APPEND, SETITEM, and both for many
            b'a' => self.pop_some(1).and_then(|items| self.add(items))?,
            b's' => self.pop_some(2).and_then(|items| self.add(items))?,
            b'e' | b'u' => self.pop_marked().and_then(|items| self.add(items))?,
            // BUILD sets attributes, which hold no weights.
            b'b' => _ = self.pop()?,
            b'q' | b'r' => self.remember(unsigned(input, width)?)?,
            0x94 => self.remember(self.memo.len())?,
            b'h' | b'j' => self.stack.push(*self.memo.get(&unsigned(input, width)?).ok_or_else(malformed)?),
            b'Q' => self.pop().map(|id| self.push(Object::Persistent(id)))?,
            // GLOBAL, INST and STACK_GLOBAL
            b'c' | b'i' => self.push(Object::Name(Name::find(line(input)?, line(input)?)?)),
            0x93 => {
                let (name, module) = (self.pop()?, self.pop()?);
                self.push(Object::Name(Name::find(self.text(module)?, self.text(name)?)?));
            }
            b'R' => self.reduce()?,
            _ => return Err(damaged(format!("its pickle has the unexpected operation {code:#04x}"))),
        }
        Ok(())
    }

    fn reduce(&mut self) -> Result<()> {
        let (arguments, callee) = (self.pop()?, self.pop()?);
        match self.objects[callee] {
            Object::Name(Name::OrderedDict) => self.push(Object::Items(Vec::new())),
            Object::Name(Name::RebuildTensor) => self.push(Object::Tensor(arguments)),
            Object::Name(Name::RebuildParameter) => self.stack.push(self.leading::<1>(arguments)?[0]),
            _ => return Err(malformed()),
        }
        Ok(())
    }

    fn push(&mut self, object: Object<'a>) {
        self.stack.push(self.objects.len());
        self.objects.push(object);
    }

    fn pop(&mut self) -> Result<Id> {
        self.stack.pop().ok_or_else(malformed)
    }

    fn pop_some(&mut self, count: usize) -> Result<Vec<Id>> {
        Ok(self.stack.split_off(self.stack.len().checked_sub(count).ok_or_else(malformed)?))
    }

    fn pop_marked(&mut self) -> Result<Vec<Id>> {
        let count = self.marks.pop().and_then(|mark| self.stack.len().checked_sub(mark));
        self.pop_some(count.ok_or_else(malformed)?)
    }

    fn add(&mut self, more: Vec<Id>) -> Result<()> {
        let Some(Object::Items(items)) = self.stack.last().map(|&top| &mut self.objects[top]) else {
            return Err(malformed());
        };
        items.extend(more);
        Ok(())
    }

    fn remember(&mut self, key: usize) -> Result<()> {
        self.memo.insert(key, *self.stack.last().ok_or_else(malformed)?);
        Ok(())
    }

    pub fn items(&self, id: Id) -> Result<&[Id]> {
        if let Object::Items(items) = &self.objects[id] { Ok(items) } else { Err(malformed()) }
    }

    pub fn leading<const N: usize>(&self, id: Id) -> Result<[Id; N]> {
        self.items(id)?.first_chunk().copied().ok_or_else(malformed)
    }

    pub fn text(&self, id: Id) -> Result<&'a str> {
        if let Object::Text(text) = self.objects[id] { Ok(text) } else { Err(malformed()) }
    }

    pub fn size(&self, id: Id) -> Result<usize> {
        if let Object::Number(number @ 0..) = self.objects[id] {
            Ok(number as usize)
        } else {
            Err(malformed())
        }
    }
}

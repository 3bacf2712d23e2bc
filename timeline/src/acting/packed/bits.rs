//! Bit streams, lowest bit first, and the number codes in them.

/// Maps 0, -1, 1, -2 to 0, 1, 2, 3.
pub(super) fn fold(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)) as u32
}

pub(super) fn unfold(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    length: usize,
}

impl Writer {
    pub fn bits(&mut self, value: u64, count: u32) {
        for bit in 0..count {
            if self.length.is_multiple_of(8) {
                self.bytes.push(0);
            }
            self.bytes[self.length / 8] |= ((value >> bit & 1) as u8) << (self.length % 8);
            self.length += 1;
        }
    }

    /// Elias gamma of `value + 1`: its length in unary, then the bits below its highest.
    pub fn count(&mut self, value: u32) {
        let value = u64::from(value) + 1;
        self.bits(1 << value.ilog2(), value.ilog2() + 1);
        self.bits(value, value.ilog2());
    }

    pub fn signed(&mut self, value: i32) {
        self.count(fold(value));
    }

    /// For numbers of no known size: their length, then the bits below their highest.
    pub fn wide(&mut self, value: i32) {
        let value = u64::from(fold(value)) + 1;
        self.count(value.ilog2());
        self.bits(value, value.ilog2());
    }
}

/// Reads zeros past the end, and says so in [`Reader::is_spent`].
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.position > self.bytes.len() * 8
    }

    pub fn bits_left(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.position)
    }

    /// At least the next 57 bits.
    #[inline]
    pub fn peek(&self) -> u64 {
        let at = self.position / 8;
        let word = self.bytes.get(at..at + 8).and_then(<[u8]>::first_chunk).copied();
        u64::from_le_bytes(word.unwrap_or_else(|| padded(self.bytes, at))) >> (self.position % 8)
    }

    #[inline]
    pub fn skip(&mut self, count: u32) {
        self.position += count as usize;
    }

    /// At most 32.
    #[inline]
    pub fn bits(&mut self, count: u32) -> u64 {
        let value = self.peek() & ((1 << count) - 1);
        self.skip(count);
        value
    }

    #[inline]
    pub fn count(&mut self) -> u32 {
        let length = self.peek().trailing_zeros().min(32);
        self.skip(length + 1);
        self.below_highest(length)
    }

    pub fn signed(&mut self) -> i32 {
        unfold(self.count())
    }

    #[inline]
    pub fn wide(&mut self) -> i32 {
        let length = self.count().min(32);
        unfold(self.below_highest(length))
    }

    /// A count of things that take a bit each at least, so that nothing is allocated for a false one.
    pub fn length(&mut self) -> Option<usize> {
        Some(self.count() as usize).filter(|&length| length <= self.bits_left())
    }

    #[inline]
    fn below_highest(&mut self, length: u32) -> u32 {
        ((1 << length | self.bits(length)) - 1) as u32
    }
}

#[cold]
fn padded(bytes: &[u8], at: usize) -> [u8; 8] {
    std::array::from_fn(|offset| bytes.get(at + offset).copied().unwrap_or(0))
}

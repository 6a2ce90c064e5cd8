//! Lists the keys of a MARISA trie, as its library writes one on a 64-bit machine.
//!
//! The shape of a trie is a string of bits: for each node in level order, a one for each child and then a zero.
//! An edge has one byte, or a link to a longer text, which the next trie or the tail holds.

const MAGIC: &[u8] = b"We love Marisa.\0";

struct Reader<'b>(&'b [u8]);

impl<'b> Reader<'b> {
    fn number<const BYTES: usize>(&mut self) -> Option<usize> {
        Some(self.0.split_off(..BYTES)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn vector(&mut self) -> Option<&'b [u8]> {
        let length = self.number::<8>()?;
        Some(&self.0.split_off(..length.next_multiple_of(8))?[..length])
    }

    /// The bits with their count. Their indexes are skipped.
    fn bits(&mut self) -> Option<(&'b [u8], usize)> {
        let (bytes, count) = (self.vector()?, self.number::<4>()?);
        self.number::<4>()?;
        (0..3).try_for_each(|_| self.vector().map(drop))?;
        Some((bytes, count))
    }
}

fn bit(bytes: &[u8], nth: usize) -> bool {
    bytes[nth / 8] >> (nth % 8) & 1 == 1
}

pub struct Trie<'b> {
    parents: Vec<u32>,
    is_key: &'b [u8],
    is_link: &'b [u8],
    /// Each node's byte, or its link.
    labels: Vec<u32>,
    /// Texts that end in a zero.
    tail: &'b [u8],
    next: Option<Box<Self>>,
}

impl<'b> Trie<'b> {
    /// The bytes must be whole, as a pinned file's are.
    pub fn parse(bytes: &'b [u8]) -> Option<Self> {
        Self::read(&mut Reader(bytes.strip_prefix(MAGIC)?))
    }

    fn read(reader: &mut Reader<'b>) -> Option<Self> {
        let ((shape, shape_length), (is_key, _), (is_link, _)) =
            (reader.bits()?, reader.bits()?, reader.bits()?);
        let (low_bytes, high_bits, width) = (reader.vector()?, reader.vector()?, reader.number::<4>()?);
        let (_mask, links, tail) = (reader.number::<4>()?, reader.number::<8>()?, reader.vector()?);
        reader.bits().filter(|(_, ends)| *ends == 0)?;
        let next = if links > 0 && tail.is_empty() { Some(Box::new(Self::read(reader)?)) } else { None };
        // A cache and two settings.
        reader.vector().and(reader.number::<8>())?;

        let mut parents = Vec::with_capacity(low_bytes.len());
        for place in (0..shape_length).filter(|&place| bit(shape, place)) {
            parents.push((place - parents.len()).saturating_sub(1) as u32);
        }
        let mut labels = Vec::from_iter(low_bytes.iter().map(|&byte| u32::from(byte)));
        for (nth, node) in (0..parents.len()).filter(|&node| bit(is_link, node)).enumerate() {
            let bytes = high_bits[nth * width / 8..].iter().take(8).rev();
            let window = bytes.fold(0, |window, &byte| window << 8 | u64::from(byte)) >> (nth * width % 8);
            labels[node] |= ((window & ((1 << width) - 1)) as u32) << 8;
        }
        Some(Self { parents, is_key, is_link, labels, tail, next })
    }

    fn write_edge(&self, node: usize, key: &mut Vec<u8>) {
        let label = self.labels[node] as usize;
        match &self.next {
            _ if !bit(self.is_link, node) => key.push(label as u8),
            Some(next) => next.write_upwards(label, key),
            None => key.extend(self.tail[label..].iter().take_while(|&&byte| byte != 0)),
        }
    }

    /// The later tries hold their texts backwards.
    fn write_upwards(&self, mut node: usize, key: &mut Vec<u8>) {
        while node != 0 {
            self.write_edge(node, key);
            node = self.parents[node] as usize;
        }
    }

    /// Visits each key whose every beginning `is_wanted`. Keys that share a beginning follow each other.
    pub fn for_each_key(&self, is_wanted: impl Fn(&[u8]) -> bool, mut visit: impl FnMut(&[u8])) {
        let mut first_children = vec![0_u32; self.parents.len()];
        for node in (1..self.parents.len()).rev() {
            first_children[self.parents[node] as usize] = node as u32;
        }
        let (mut key, mut pending) = (Vec::new(), vec![(0, 0)]);
        while let Some((node, length)) = pending.pop() {
            key.truncate(length);
            if node != 0 {
                self.write_edge(node, &mut key);
            }
            if !is_wanted(&key) {
                continue;
            }
            if bit(self.is_key, node) {
                visit(&key);
            }
            let mut child = first_children[node] as usize;
            while child != 0 && self.parents.get(child) == Some(&(node as u32)) {
                pending.push((child, key.len()));
                child += 1;
            }
        }
    }
}

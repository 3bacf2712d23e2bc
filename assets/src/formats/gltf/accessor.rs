//! Typed arrays: interleaved, quantised, sparse or all three.

use gltf::json::accessor::ComponentType;
use gltf::json::accessor::sparse::Sparse;

use super::buffers::Buffers;
use super::valid;
use crate::error::{Result, damaged, item, require};

pub(super) struct Accessor<'a> {
    index: usize,
    buffers: &'a Buffers<'a>,
    /// `None` for an accessor that is zeros apart from its sparse entries.
    dense: Option<Rows<'a>>,
    /// Which rows are replaced, and by what.
    sparse: Option<(Rows<'a>, Rows<'a>)>,
    normalized: bool,
    pub count: usize,
    /// Components in a row.
    pub width: usize,
}

/// Known to lie inside its bytes.
#[derive(Clone, Copy)]
struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: ComponentType,
}

impl<'a> Accessor<'a> {
    pub fn open(buffers: &'a Buffers<'a>, index: usize) -> Result<Self> {
        let json = item(&buffers.root.accessors, index, "accessor")?;
        let open = || {
            let component = valid(&json.component_type, "componentType")?.0;
            let width = valid(&json.type_, "type")?.multiplicity();
            let (count, offset) = (json.count.0, json.byte_offset.unwrap_or_default().0);
            let dense = json.buffer_view.map(|view| Rows::new(buffers, view.value(), offset, count, component, width));
            let sparse = json.sparse.as_ref().map(|sparse| sparse_rows(buffers, sparse, component, width));
            let (dense, sparse) = (dense.transpose()?, sparse.transpose()?);
            Ok(Self { index, buffers, dense, sparse, normalized: json.normalized, count: count as usize, width })
        };
        open().map_err(|error: crate::Error| error.at(format!("accessor {index}")))
    }

    /// Stands in for accessor `index` with values that were decompressed.
    pub fn over(buffers: &'a Buffers<'a>, index: usize, values: &'a [f32], width: usize) -> Self {
        let count = values.len() / width;
        let rows =
            Rows { bytes: bytemuck::cast_slice(values), stride: width * 4, count, component: ComponentType::F32 };
        Self { index, buffers, dense: Some(rows), sparse: None, normalized: false, count, width }
    }

    /// Rows of `N` floats. With `picks`, which ascend, only those rows.
    pub fn floats<const N: usize>(&self, picks: Option<&[u32]>) -> Result<Vec<[f32; N]>> {
        self.read(picks, |rows, row| rows.floats(row, self.normalized))
    }

    pub fn vectors<const N: usize, V: From<[f32; N]>>(&self, picks: Option<&[u32]>) -> Result<Vec<V>> {
        Ok(self.floats::<N>(picks)?.into_iter().map(V::from).collect())
    }

    pub fn integers<const N: usize>(&self, picks: Option<&[u32]>) -> Result<Vec<[u32; N]>> {
        self.read(picks, Rows::integers)
    }

    fn read<T: Copy + Default, const N: usize>(
        &self,
        picks: Option<&[u32]>,
        get: impl Fn(&Rows<'a>, usize) -> [T; N],
    ) -> Result<Vec<[T; N]>> {
        let (index, count) = (self.index, self.count);
        require!(self.width == N, "accessor {index} has {} components where {N} are needed", self.width);
        if let Some(&last) = picks.and_then(<[u32]>::last) {
            require!((last as usize) < count, "vertex index {last} is out of range: accessor {index} has {count}");
        }
        let wanted = picks.map_or(count, <[u32]>::len);
        let patches = self.sparse.map_or(0, |(places, _)| places.count);
        self.buffers.budget.spend(wanted.max(patches), N * 4).map_err(|e| e.at(format!("accessor {index}")))?;
        let mut values: Vec<_> = match (&self.dense, picks) {
            (None, _) => vec![[T::default(); N]; wanted],
            (Some(rows), None) => (0..count).map(|row| get(rows, row)).collect(),
            (Some(rows), Some(picks)) => picks.iter().map(|&row| get(rows, row as usize)).collect(),
        };
        if let Some((places, patches)) = &self.sparse {
            for patch in 0..places.count {
                let [row] = places.integers(patch);
                require!(
                    (row as usize) < count,
                    "accessor {index}: sparse index {row} is out of range: it has {count}"
                );
                if let Ok(slot) = picks.map_or(Ok(row as usize), |picks| picks.binary_search(&row)) {
                    values[slot] = get(patches, patch);
                }
            }
        }
        Ok(values)
    }
}

fn sparse_rows<'a>(
    buffers: &'a Buffers<'a>,
    sparse: &Sparse,
    component: ComponentType,
    width: usize,
) -> Result<(Rows<'a>, Rows<'a>)> {
    let Sparse { count, indices, values, .. } = sparse;
    let index_type = valid(&indices.component_type, "sparse componentType")?.0;
    Ok((
        Rows::new(buffers, indices.buffer_view.value(), indices.byte_offset.0, count.0, index_type, 1)?,
        Rows::new(buffers, values.buffer_view.value(), values.byte_offset.0, count.0, component, width)?,
    ))
}

impl<'a> Rows<'a> {
    fn new(
        buffers: &'a Buffers<'a>,
        view: usize,
        offset: u64,
        count: u64,
        component: ComponentType,
        width: usize,
    ) -> Result<Self> {
        let (bytes, stride) = buffers.view(view)?;
        let size = component.size() * width;
        let stride = stride.unwrap_or(size);
        require!(stride >= size, "its values of {size} bytes overlap: buffer view {view} has a stride of {stride}");
        let span = count.checked_sub(1).map_or(0, |last| u128::from(last) * stride as u128 + size as u128);
        if u128::from(offset) + span > bytes.len() as u128 {
            let length = bytes.len();
            return Err(damaged!(
                "{count} values from byte {offset} are out of range: buffer view {view} has {length} bytes"
            ));
        }
        Ok(Self { bytes: &bytes[offset as usize..], stride, count: count as usize, component })
    }

    #[inline]
    fn components<const N: usize, const SIZE: usize>(&self, row: usize) -> [[u8; SIZE]; N] {
        let (components, _) = self.bytes[row * self.stride..][..N * SIZE].as_chunks();
        std::array::from_fn(|index| components[index])
    }

    #[inline]
    fn floats<const N: usize>(&self, row: usize, normalized: bool) -> [f32; N] {
        let scaled = |value: f32, full: f32| if normalized { (value / full).max(-1.0) } else { value };
        match self.component {
            ComponentType::F32 => self.components(row).map(f32::from_le_bytes),
            ComponentType::I8 => self.components(row).map(|b| scaled(i8::from_le_bytes(b).into(), 127.0)),
            ComponentType::U8 => self.components(row).map(|b| scaled(u8::from_le_bytes(b).into(), 255.0)),
            ComponentType::I16 => self.components(row).map(|b| scaled(i16::from_le_bytes(b).into(), 32_767.0)),
            ComponentType::U16 => self.components(row).map(|b| scaled(u16::from_le_bytes(b).into(), 65_535.0)),
            ComponentType::U32 => self.components(row).map(|b| u32::from_le_bytes(b) as f32),
        }
    }

    #[inline]
    fn integers<const N: usize>(&self, row: usize) -> [u32; N] {
        match self.component {
            ComponentType::I8 | ComponentType::U8 => self.components(row).map(|b| u8::from_le_bytes(b).into()),
            ComponentType::I16 | ComponentType::U16 => self.components(row).map(|b| u16::from_le_bytes(b).into()),
            ComponentType::U32 => self.components(row).map(u32::from_le_bytes),
            ComponentType::F32 => self.components(row).map(|b| f32::from_le_bytes(b) as u32),
        }
    }
}

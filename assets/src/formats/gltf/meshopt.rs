//! Buffer views compressed with meshoptimizer.

use meshopt::ffi;
use serde_json::{Map, Value};

use super::buffers::Buffers;
use crate::error::{Result, damaged, require};

pub(super) fn extension(extensions: &Map<String, Value>) -> Option<&Value> {
    extensions.get("EXT_meshopt_compression").or_else(|| extensions.get("KHR_meshopt_compression"))
}

/// The view's data, and its length in bytes.
#[expect(unsafe_code, reason = "the crate's safe functions take no stride at run time and lack the filters")]
pub(super) fn decode(compression: &Value, buffers: &Buffers) -> Result<(Vec<u32>, usize)> {
    let number = |key: &str| compression[key].as_u64().ok_or_else(|| damaged!("its meshopt {key} is missing"));
    let offset = number("byteOffset").unwrap_or(0);
    let packed = buffers.slice(number("buffer")? as usize, offset, number("byteLength")?)?;
    let (count, stride) = (number("count")? as usize, number("byteStride")? as usize);
    let mode = compression["mode"].as_str().unwrap_or_default();
    let filter = compression["filter"].as_str().unwrap_or("NONE");
    // meshoptimizer asserts these, which would end the process.
    let consistent = match (mode, filter) {
        ("ATTRIBUTES", "NONE" | "EXPONENTIAL") => (4..=256).contains(&stride) && stride.is_multiple_of(4),
        ("ATTRIBUTES", "OCTAHEDRAL" | "COLOR") => stride == 4 || stride == 8,
        ("ATTRIBUTES", "QUATERNION") => stride == 8,
        ("TRIANGLES", "NONE") => (stride == 2 || stride == 4) && count.is_multiple_of(3),
        ("INDICES", "NONE") => stride == 2 || stride == 4,
        _ => false,
    };
    require!(consistent, "meshopt mode {mode:?} with filter {filter:?} cannot hold {count} values of {stride} bytes");
    buffers.budget.spend(count, stride)?;
    let mut words = vec![0u32; (count * stride).div_ceil(4)];
    let out = words.as_mut_ptr().cast();
    // SAFETY: `out` is aligned and holds `count * stride` bytes, and the decoders check what they read of `packed`.
    let status = unsafe {
        let status = match mode {
            "ATTRIBUTES" => ffi::meshopt_decodeVertexBuffer(out, count, stride, packed.as_ptr(), packed.len()),
            "TRIANGLES" => ffi::meshopt_decodeIndexBuffer(out, count, stride, packed.as_ptr(), packed.len()),
            _ => ffi::meshopt_decodeIndexSequence(out, count, stride, packed.as_ptr(), packed.len()),
        };
        match filter {
            _ if status != 0 => {}
            "OCTAHEDRAL" => ffi::meshopt_decodeFilterOct(out, count, stride),
            "QUATERNION" => ffi::meshopt_decodeFilterQuat(out, count, stride),
            "EXPONENTIAL" => ffi::meshopt_decodeFilterExp(out, count, stride),
            "COLOR" => ffi::meshopt_decodeFilterColor(out, count, stride),
            _ => {}
        }
        status
    };
    require!(status == 0, "its meshopt data is damaged");
    Ok((words, count * stride))
}

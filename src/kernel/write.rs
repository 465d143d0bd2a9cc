//! Gram matrices as bytes, a few rows at a time.

use crate::corpus::{has_extension, without_gz};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Tab-separated rows
    Tsv,
    /// NumPy's format, in 64-bit floats
    Npy,
    /// LIBSVM's precomputed kernel, for `svm-train -t 4`
    Libsvm,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of_file(name: &str) -> Self {
        let name = without_gz(name);
        match () {
            () if has_extension(name, &["npy"]) => Self::Npy,
            () if has_extension(name, &["libsvm", "svm"]) => Self::Libsvm,
            () => Self::Tsv,
        }
    }

    /// What comes before the first row.
    pub fn header(self, n_rows: usize, n_columns: usize) -> Vec<u8> {
        if self != Self::Npy {
            return Vec::new();
        }
        // Version 1.0, and the length of a description that is padded to end at byte 128.
        let start = b"\x93NUMPY\x01\x00\x76\x00";
        let description = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({n_rows}, {n_columns}), }}");
        [start, format!("{description:117}\n").as_bytes()].concat()
    }

    /// A run of rows, each with its number from 0 and its class, which only LIBSVM's format shows. Text reads
    /// back exactly.
    pub fn rows<'a>(self, rows: &[(usize, &[f64])], class: impl Fn(usize) -> &'a str) -> Vec<u8> {
        let n_values: usize = rows.iter().map(|(_, values)| values.len()).sum();
        let mut out = Vec::with_capacity(n_values * if self == Self::Npy { 8 } else { 24 });
        for &(row, values) in rows {
            match self {
                Self::Npy => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
                Self::Tsv => write_text(&mut out, values, |out, column| {
                    if column > 0 {
                        out.push(b'\t')
                    }
                }),
                Self::Libsvm => {
                    out.extend_from_slice(format!("{} 0:{}", class(row), row + 1).as_bytes());
                    write_text(&mut out, values, |out, column| {
                        out.push(b' ');
                        out.extend_from_slice(itoa::Buffer::new().format(column + 1).as_bytes());
                        out.push(b':');
                    });
                }
            }
        }
        out
    }
}

fn write_text(out: &mut Vec<u8>, values: &[f64], write_prefix: impl Fn(&mut Vec<u8>, usize)) {
    let mut buffer = zmij::Buffer::new();
    for (column, &value) in values.iter().enumerate() {
        write_prefix(out, column);
        out.extend_from_slice(buffer.format(value).as_bytes());
    }
    out.push(b'\n');
}

//! Gram matrices as bytes, a row at a time.

use std::io;

use npyz::WriterBuilder;

use crate::corpus::has_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
        match () {
            () if has_extension(name, &["npy"]) => Self::Npy,
            () if has_extension(name, &["libsvm", "svm"]) => Self::Libsvm,
            () => Self::Tsv,
        }
    }

    /// What comes before the first row.
    pub fn header(self, n_rows: usize, n_columns: usize) -> io::Result<Vec<u8>> {
        let mut header = Vec::new();
        if self == Self::Npy {
            let options = npyz::WriteOptions::<f64>::new().default_dtype().shape(&[n_rows as u64, n_columns as u64]);
            options.writer(&mut header).begin_nd()?;
        }
        Ok(header)
    }

    /// Appends a row, which counts from 0. Only LIBSVM's format shows its class. Text has the fewest digits that
    /// read back as the same value.
    pub fn write_row(self, out: &mut Vec<u8>, row: usize, class: &str, values: &[f64]) {
        let (mut float, mut integer) = (zmij::Buffer::new(), itoa::Buffer::new());
        match self {
            Self::Npy => return out.extend(values.iter().flat_map(|value| value.to_ne_bytes())),
            Self::Tsv => {
                out.reserve(values.len() * 24);
                for (column, &value) in values.iter().enumerate() {
                    if column > 0 {
                        out.push(b'\t');
                    }
                    out.extend_from_slice(float.format(value).as_bytes());
                }
            }
            Self::Libsvm => {
                out.extend_from_slice(format!("{class} 0:{}", row + 1).as_bytes());
                for (column, &value) in (1usize..).zip(values) {
                    for piece in [" ", integer.format(column), ":", float.format(value)] {
                        out.extend_from_slice(piece.as_bytes());
                    }
                }
            }
        }
        out.push(b'\n');
    }
}

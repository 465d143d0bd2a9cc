//! Pretrained encoders: found in a folder, or downloaded once into Hugging Face's cache.

use std::env;
use std::error::Error as StdError;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use memmap2::Mmap;
use sha2::{Digest, Sha256};
use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};

use super::{Error, Result};

const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

struct Pin {
    repository: &'static str,
    revision: &'static str,
    /// The SHA-256 of each of [`FILES`].
    checksums: [&'static str; 3],
}

impl Pin {
    fn name(&self) -> &'static str {
        self.repository.rsplit('/').next().unwrap_or_default()
    }
}

const PINS: [Pin; 5] = [
    Pin {
        repository: "FacebookAI/roberta-base",
        revision: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        checksums: [
            "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
            "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
            "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
        ],
    },
    Pin {
        repository: "FacebookAI/xlm-roberta-base",
        revision: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        checksums: [
            "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579",
            "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
            "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
        ],
    },
    Pin {
        repository: "google-bert/bert-base-multilingual-cased",
        revision: "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        checksums: [
            "4d10c2021c6b5fbe8b70698abc6ccc6691dc28d1bae9732f7fa1087782feba7e",
            "f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386",
            "876f584f15ebf14887dec17539c114bb99a032e96b9e72507a51c41e205337fc",
        ],
    },
    Pin {
        repository: "sentence-transformers/all-MiniLM-L6-v2",
        revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        checksums: [
            "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
            "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        ],
    },
    Pin {
        repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        checksums: [
            "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
            "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        ],
    },
];

/// How far the download of one file has come.
pub struct Download<'a> {
    pub encoder: &'a str,
    pub file: &'a str,
    pub n_bytes: u64,
    pub n_total_bytes: Option<u64>,
}

type Progress = dyn Fn(Download) + Send + Sync;

/// Where encoders come from, and where their packed forms are kept.
pub struct Hub {
    /// Serves instead of the encoder that a model names.
    pub folder: Option<PathBuf>,
    pub endpoint: String,
    pub downloads: PathBuf,
    pub cache: PathBuf,
    pub progress: Box<Progress>,
}

impl Default for Hub {
    /// Follows `HF_ENDPOINT`, `HF_HUB_CACHE`, `HF_HOME` and `TREEFORM_CACHE`.
    fn default() -> Self {
        let path = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let caches = path("XDG_CACHE_HOME").unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join(".cache"));
        let home = path("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let endpoint = env::var("HF_ENDPOINT").ok().filter(|value| !value.is_empty());
        Self {
            folder: None,
            endpoint: endpoint.unwrap_or_else(|| "https://huggingface.co".to_owned()),
            downloads: path("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub")),
            cache: path("TREEFORM_CACHE").unwrap_or_else(|| dirs::cache_dir().unwrap_or(caches).join("treeform")),
            progress: Box::new(|_| {}),
        }
    }
}

impl Hub {
    /// The folder of an encoder that is given by its name or its path, downloaded if need be.
    pub fn locate(&self, encoder: &Path) -> Result<PathBuf> {
        let is_named = |pin: &&Pin| encoder == pin.name() || encoder == pin.repository;
        if encoder.join(FILES[0]).is_file() {
            return Ok(encoder.to_owned());
        }
        let Some(pin) = PINS.iter().find(is_named) else {
            let known = PINS.each_ref().map(Pin::name).join(", ");
            return encoder
                .is_dir()
                .then(|| encoder.to_owned())
                .ok_or(Error::UnknownEncoder { name: encoder.into(), known });
        };
        let repository = format!("models--{}", pin.repository.replace('/', "--"));
        let folder = self.downloads.join(repository).join("snapshots").join(pin.revision);
        for (file, checksum) in FILES.into_iter().zip(pin.checksums).filter(|(file, _)| !folder.join(file).is_file()) {
            let url =
                format!("{}/{}/resolve/{}/{file}", self.endpoint.trim_end_matches('/'), pin.repository, pin.revision);
            let progress = |n_bytes, n_total_bytes| {
                (self.progress)(Download { encoder: pin.name(), file, n_bytes, n_total_bytes })
            };
            download(&url, &folder.join(file), checksum, progress).map_err(|problem| Error::Download {
                url,
                downloads: self.downloads.clone(),
                repository: pin.repository,
                problem: problem.to_string(),
            })?;
        }
        Ok(folder)
    }
}

/// The name of the pinned encoder that has this `config.json`.
pub(super) fn name_of(config: &[u8]) -> Option<&'static str> {
    let checksum = hex(&Sha256::digest(config));
    PINS.iter().find(|pin| pin.checksums[0] == checksum).map(|pin| pin.repository)
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

type Outcome<T> = Result<T, Box<dyn StdError>>;

/// The file appears only when it is whole and right. A download that is cut off leaves a part, from which it goes on.
fn download(url: &str, path: &Path, checksum: &str, progress: impl Fn(u64, Option<u64>)) -> Outcome<()> {
    let part = path.with_added_extension("part");
    fs::create_dir_all(path.with_file_name(""))?;
    let mut file = File::options().create(true).read(true).write(true).truncate(false).open(&part)?;
    file.lock()?;
    // Another process may have fetched it while this one waited for the lock.
    if path.is_file() {
        return Ok(());
    }
    loop {
        let n_bytes = file.seek(SeekFrom::End(0))?;
        match fetch_rest(url, &mut file, &progress) {
            Ok(()) => break,
            Err(_) if file.stream_position()? > n_bytes => {}
            Err(error) => return Err(error),
        }
    }
    // SAFETY: the lock keeps other downloads from changing the file.
    if hex(&Sha256::digest(unsafe { Mmap::map(&file)? })) != checksum {
        file.set_len(0)?;
        return Err("what arrived does not have the pinned checksum".into());
    }
    file.sync_data()?;
    Ok(fs::rename(part, path)?)
}

/// Each request has a time limit, so that a connection that has stalled is noticed.
fn fetch_rest(url: &str, file: &mut File, progress: impl Fn(u64, Option<u64>)) -> Outcome<()> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but the files are public and checksummed")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_global(Some(Duration::from_secs(300)));
    let (mut request, mut n_bytes) = (config.build().new_agent().get(url), file.stream_position()?);
    if n_bytes > 0 {
        request = request.header("Range", format!("bytes={n_bytes}-")).header("Accept-Encoding", "identity");
    }
    let response = match request.call() {
        // There is nothing past the part.
        Err(ureq::Error::StatusCode(416)) => return Ok(()),
        response => response?,
    };
    if response.status() != StatusCode::PARTIAL_CONTENT {
        file.set_len(0)?;
        n_bytes = file.seek(SeekFrom::Start(0))?;
    }
    let n_total_bytes = response.body().content_length().map(|rest| n_bytes + rest);
    let (mut reader, mut buffer) = (response.into_body().into_reader(), vec![0; 1 << 18]);
    while let n_read @ 1.. = reader.read(&mut buffer)? {
        file.write_all(&buffer[..n_read])?;
        n_bytes += n_read as u64;
        progress(n_bytes, n_total_bytes);
    }
    Ok(())
}

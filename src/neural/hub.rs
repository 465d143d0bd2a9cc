//! Pretrained encoders: found in a folder, or downloaded once into Hugging Face's cache.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::download::{Request, has_checksum};
use super::{Error, Result};
use crate::corpus::cache::{self, path_variable};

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
    /// Sent to the endpoint, and to no other host.
    pub token: Option<String>,
    pub is_offline: bool,
    /// How long to wait after a first failure that may pass. Later waits are longer.
    pub first_wait: Duration,
    pub downloads: PathBuf,
    pub cache: PathBuf,
    pub progress: Box<Progress>,
}

impl Default for Hub {
    /// Follows `TREEFORM_CACHE`, and the variables of Hugging Face's own client as that reads them.
    fn default() -> Self {
        let text = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let is_true = |value: String| ["1", "ON", "YES", "TRUE"].contains(&&*value.to_uppercase());
        let caches =
            path_variable("XDG_CACHE_HOME").unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join(".cache"));
        let home = path_variable("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let saved_token =
            || fs::read_to_string(path_variable("HF_TOKEN_PATH").unwrap_or_else(|| home.join("token"))).ok();
        let token = text("HF_TOKEN").or_else(|| text("HUGGING_FACE_HUB_TOKEN")).or_else(saved_token);
        let may_send = !text("HF_HUB_DISABLE_IMPLICIT_TOKEN").is_some_and(is_true);
        let downloads = path_variable("HF_HUB_CACHE").or_else(|| path_variable("HUGGINGFACE_HUB_CACHE"));
        Self {
            folder: None,
            endpoint: text("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned()),
            token: token.map(|token| token.trim().to_owned()).filter(|token| may_send && !token.is_empty()),
            is_offline: text("HF_HUB_OFFLINE").or_else(|| text("TRANSFORMERS_OFFLINE")).is_some_and(is_true),
            first_wait: Duration::from_secs(1),
            downloads: downloads.unwrap_or_else(|| home.join("hub")),
            cache: cache::folder().unwrap_or_else(|| caches.join("treeform")),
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
        let repository = self.downloads.join(format!("models--{}", pin.repository.replace('/', "--")));
        let folder = repository.join("snapshots").join(pin.revision);
        for (file, checksum) in FILES.into_iter().zip(pin.checksums) {
            let path = folder.join(file);
            if !self.is_sound(&path, checksum) {
                self.download(pin, file, &path, checksum)?;
                // Hugging Face's tools find a snapshot through this name. One that they wrote may be newer, and stays.
                let reference = repository.join("refs").join("main");
                if !reference.exists() {
                    let _ =
                        fs::create_dir_all(repository.join("refs")).and_then(|()| fs::write(reference, pin.revision));
                }
            }
        }
        Ok(folder)
    }

    /// A file is read whole only when it has changed since it was last found right.
    fn is_sound(&self, path: &Path, checksum: &str) -> bool {
        let Ok(about) = path.metadata() else { return false };
        let (stamp, record) =
            (format!("{path:?} {} {:?}", about.len(), about.modified()), self.cache.join("checked").join(checksum));
        if fs::read(&record).is_ok_and(|bytes| cache::contents(&bytes) == Some(stamp.as_bytes())) {
            return true;
        }
        let is_sound = has_checksum(path, checksum);
        let _ = is_sound.then(|| cache::store(&record, [stamp.as_bytes()]));
        is_sound
    }

    fn download(&self, pin: &Pin, file: &str, path: &Path, checksum: &str) -> Result<()> {
        let url = format!("{}/{}/resolve/{}/{file}", self.endpoint.trim_end_matches('/'), pin.repository, pin.revision);
        let progress =
            |n_bytes, n_total_bytes| (self.progress)(Download { encoder: pin.name(), file, n_bytes, n_total_bytes });
        let request =
            Request { url: &url, token: self.token.as_deref(), first_wait: self.first_wait, progress: &progress };
        let outcome = match (self.is_offline, path.exists()) {
            (true, true) => Err("the copy there is damaged, and HF_HUB_OFFLINE is set".into()),
            (true, false) => Err("it is not there yet, and HF_HUB_OFFLINE is set".into()),
            (false, _) => request.save(path, checksum),
        };
        let (downloads, repository) = (self.downloads.clone(), pin.repository);
        outcome.map_err(|problem| Error::Download { url, downloads, repository, problem: problem.to_string() })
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

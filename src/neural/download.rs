//! One file fetched over HTTP, with the patience of Hugging Face's own client.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use memmap2::Mmap;
use sha2::{Digest, Sha256};
use ureq::config::RedirectAuthHeaders;
use ureq::http::{HeaderMap, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};

use super::hub::hex;

const N_RETRIES: u32 = 5;
/// The hub counts requests in windows of five minutes.
const LONGEST_WAIT: Duration = Duration::from_secs(301);

pub struct Request<'a> {
    pub url: &'a str,
    pub token: Option<&'a str>,
    pub first_wait: Duration,
    /// Is told how many bytes there are so far, and in all.
    pub progress: &'a dyn Fn(u64, Option<u64>),
}

enum Failure {
    /// With how long the server asks to be left alone.
    Passing(Box<dyn Error>, Option<Duration>),
    Final(Box<dyn Error>),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Final(error.into())
    }
}

pub fn has_checksum(path: &Path, checksum: &str) -> bool {
    // SAFETY: an encoder's files are replaced whole, and a part of one changes only under its lock.
    let memory = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
    memory.is_ok_and(|memory| hex(&Sha256::digest(memory)) == checksum)
}

impl Request<'_> {
    /// The file appears only when it is whole and right. A download that is cut off leaves a part, from which it goes on.
    pub fn save(&self, path: &Path, checksum: &str) -> Result<(), Box<dyn Error>> {
        let part = path.with_added_extension("part");
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::options().create(true).read(true).write(true).truncate(false).open(&part)?;
        file.lock()?;
        // Another process may have fetched it while this one waited for the lock.
        if has_checksum(path, checksum) {
            return Ok(());
        }
        let (mut n_failures, mut n_reached) = (0, file.seek(SeekFrom::End(0))?);
        while let Err(failure) = self.fetch_rest(&mut file) {
            let n_bytes = file.stream_position()?;
            match failure {
                Failure::Passing(..) if n_bytes > n_reached => (n_failures, n_reached) = (0, n_bytes),
                Failure::Passing(_, wait) if n_failures < N_RETRIES && wait <= Some(LONGEST_WAIT) => {
                    std::thread::sleep(wait.unwrap_or(self.first_wait * (1 << n_failures.min(3))));
                    n_failures += 1;
                }
                Failure::Passing(error, _) | Failure::Final(error) => return Err(error),
            }
        }
        if !has_checksum(&part, checksum) {
            file.set_len(0)?;
            return Err("what arrived does not have the pinned checksum".into());
        }
        file.sync_data()?;
        Ok(fs::rename(part, path)?)
    }

    fn fetch_rest(&self, file: &mut File) -> Result<(), Failure> {
        let (mut request, mut n_bytes) = (agent().get(self.url), file.stream_position()?);
        if let Some(token) = self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        if n_bytes > 0 {
            request = request.header("Range", format!("bytes={n_bytes}-")).header("Accept-Encoding", "identity");
        }
        let response = request.call().map_err(unanswered)?;
        let status = response.status();
        let refusal = |advice| format!("the server answers {status}{advice}").into();
        match status.as_u16() {
            // There is nothing past the part.
            416 => return Ok(()),
            408 | 429 | 500.. => return Err(Failure::Passing(refusal(""), wait_asked(status, response.headers()))),
            401 | 403 => {
                return Err(Failure::Final(refusal("; check HF_TOKEN, or the token that is saved in HF_HOME")));
            }
            300.. => return Err(Failure::Final(refusal(""))),
            206 => {}
            _ => {
                file.set_len(0)?;
                n_bytes = file.seek(SeekFrom::Start(0))?;
            }
        }
        let n_total_bytes = response.body().content_length().map(|rest| n_bytes + rest);
        let (mut reader, mut buffer) = (response.into_body().into_reader(), vec![0; 1 << 18]);
        while let n_read @ 1.. = reader.read(&mut buffer).map_err(|error| Failure::Passing(error.into(), None))? {
            file.write_all(&buffer[..n_read])?;
            n_bytes += n_read as u64;
            (self.progress)(n_bytes, n_total_bytes);
        }
        Ok(())
    }
}

/// Each request has a time limit, so that a connection that has stalled is noticed.
fn agent() -> ureq::Agent {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but the files are public and checksummed")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_global(Some(Duration::from_secs(300)));
    config.build().new_agent()
}

/// A connection that breaks is tried again. Where none can be made, there is usually no network, and no use in waiting.
fn unanswered(error: ureq::Error) -> Failure {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match &error {
        ureq::Error::Io(cause)
            if matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof) =>
        {
            Failure::Passing(error.into(), None)
        }
        _ => Failure::Final(error.into()),
    }
}

/// From `RateLimit: "resolvers";r=0;t=55`, or else from `Retry-After: 55`.
fn wait_asked(status: StatusCode, headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let limit = header("ratelimit").filter(|_| status == StatusCode::TOO_MANY_REQUESTS).unwrap_or_default();
    let field = |name| limit.split(';').find_map(|field| field.trim().strip_prefix(name));
    let seconds = field("t=").filter(|_| field("r=") == Some("0")).or_else(|| header("retry-after"))?;
    seconds.trim().parse().ok().map(Duration::from_secs)
}

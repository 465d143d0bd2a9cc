//! HTTP: the embedded page, one endpoint for its requests, and the guards before them.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{self, DefaultBodyLimit, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};

use super::stored::digest;
use super::{Answer, Folder, Refusal, Request, Workbench, key};
use crate::corpus::MAX_ITEM_BYTES;

/// Only the page's own scripts run. Drawings bring their styles with them.
const POLICY: &str =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "web/page"]
struct Page;

/// A socket on the loopback interface.
pub struct Server {
    listener: TcpListener,
    /// It holds a key, since every account on the machine can reach the socket.
    query: String,
}

impl Server {
    /// Port 0 stands for any free one.
    pub fn bind(port: u16, folder: &Folder) -> io::Result<Self> {
        Ok(Self {
            listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?,
            query: format!("key={}", key::of(folder)),
        })
    }

    /// A private file that leads a browser to the page. The address itself would show in the list of processes.
    pub fn entrance(&self) -> io::Result<PathBuf> {
        let page = format!(r#"<!doctype html><meta http-equiv="refresh" content="0; url={}">"#, self.address()?);
        let (place, file) =
            key::private_file(&format!("workbench-{}.html", self.listener.local_addr()?.port()), &page)?;
        file.persist(&place)?;
        Ok(place)
    }

    /// The page's address, with the key.
    pub fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}/?{}", self.listener.local_addr()?, self.query))
    }

    /// Serves until the process ends.
    pub fn run(self, workbench: Workbench) -> io::Result<()> {
        let router = Router::new()
            .route("/api", post(answer).layer(middleware::from_fn_with_state(self.query, demand_key)))
            .fallback_service(get(page))
            .layer(DefaultBodyLimit::max(MAX_ITEM_BYTES))
            .layer(middleware::from_fn(guard))
            .with_state(Arc::new(workbench));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await })
    }
}

async fn guard(request: extract::Request, next: Next) -> Response {
    if !is_own(request.headers()) {
        return (StatusCode::FORBIDDEN, "the workbench answers only its own page, on 127.0.0.1 or localhost")
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Digests are compared, so that the time it takes tells nothing.
async fn demand_key(State(query): State<String>, request: extract::Request, next: Next) -> Response {
    if digest(request.uri().query().unwrap_or_default().as_bytes()) == digest(query.as_bytes()) {
        return next.run(request).await;
    }
    (
        StatusCode::FORBIDDEN,
        "this page has the key of another folder or user; open the address that treeform serve printed",
    )
        .into_response()
}

/// The host's name stops a site whose own name was pointed at this machine. Its port is free, for SSH tunnels.
fn is_own(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.is_some_and(|host| {
        ["127.0.0.1", "localhost"].contains(&host.host())
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
    })
}

async fn page(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let Some(file) = Page::iter().find(|name| wanted.strip_prefix('/') == Some(name)).and_then(|name| Page::get(&name))
    else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], file.data).into_response()
}

async fn answer(State(workbench): State<Arc<Workbench>>, Json(request): Json<Request>) -> Response {
    let error = match tokio::task::spawn_blocking(move || workbench.answer(request)).await {
        Ok(Ok(Answer(json))) => return ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Ok(Err(error)) => error,
        Err(panic) => return (StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response(),
    };
    let status = match error.downcast_ref() {
        Some(Refusal::Outside(_)) => StatusCode::FORBIDDEN,
        Some(Refusal::Changed(_)) => StatusCode::CONFLICT,
        Some(Refusal::SourceChanged(_)) => StatusCode::PRECONDITION_FAILED,
        Some(Refusal::Lossy { .. }) => StatusCode::PRECONDITION_REQUIRED,
        Some(Refusal::Unwritten(_)) => StatusCode::INSUFFICIENT_STORAGE,
        None => StatusCode::BAD_REQUEST,
    };
    (status, format!("{error:#}")).into_response()
}

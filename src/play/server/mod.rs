//! Who may ask, and for what.

mod desk;
mod http;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

pub use desk::{Document, Host};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::Answer;
use crate::api::Limits;
use desk::Desk;
use http::{Request, Response};

/// Connections that are served at once. A browser opens up to six.
const WORKERS: usize = 16;
const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/play/page");

pub struct Server {
    listener: TcpListener,
    port: u16,
    /// The first part of every path. Only whoever started the server has seen it.
    token: String,
    /// With this, the page offers a puzzle as one file to play.
    blank_game: Option<&'static str>,
}

impl Server {
    /// Listens on loopback. Port 0 is any that is free.
    pub fn bind(port: u16, blank_game: Option<&'static str>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Self { port: listener.local_addr()?.port(), listener, token, blank_game })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Serves until the process ends.
    pub fn serve(&self, host: &dyn Host, limits: Limits) {
        let desk = Desk::new(host, limits);
        let work = || {
            for stream in self.listener.incoming().flatten() {
                let exchange = || http::exchange(&stream, &|request| self.answer(request, &desk));
                // Whatever becomes of one request, the author must still be able to save.
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(exchange)).ok();
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..WORKERS {
                scope.spawn(work);
            }
        });
    }

    fn answer(&self, request: Request, desk: &Desk) -> Result<Response, Response> {
        let forbidden = "Open the address that `taquin play` printed.";
        let name = self.admit(&request).ok_or(Response::refusal("403 Forbidden", forbidden))?;
        let missing = Response::refusal("404 Not Found", "There is no such page.");
        match (request.method.as_str(), name.as_str()) {
            ("GET", name) => file(name, self.blank_game).ok_or(missing),
            ("POST", "desk") => call(request, |call| desk.own(call)),
            ("POST", "table") => call(request, |call| desk.table(call)),
            ("POST", "search") => call(request, |call| desk.search(call)),
            ("POST", "print") => call(request, |call| desk.print(call)),
            _ => Err(missing),
        }
    }

    /// The path after the token, if the request comes from our own page.
    fn admit(&self, request: &Request) -> Option<String> {
        // Another site can have its own name lead to loopback, but it cannot send ours.
        // The port is not compared, since ssh may have forwarded another to this one.
        let host = request.header("host")?;
        let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let is_ours = LOOPBACK.contains(&with_port.map_or(host, |(name, _)| name));
        let is_own_page = match request.header("origin") {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method == "GET",
        };
        let (token, rest) = request.path.strip_prefix('/')?.split_once('/')?;
        // Every byte is compared, so that the time taken tells nothing.
        let differences = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | a ^ b);
        let has_token = token.len() == self.token.len() && differences == 0;
        (is_ours && is_own_page && has_token).then(|| rest.into())
    }
}

fn file(name: &str, blank_game: Option<&'static str>) -> Option<Response> {
    let name = if name.is_empty() { "index.html" } else { name };
    let content_type = match name.rsplit_once('.')?.1 {
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        _ => "text/html",
    };
    let content = match name {
        "blank.html" => blank_game?.as_bytes(),
        _ => PAGE.get_file(name)?.contents(),
    };
    Some(Response::ok(content_type, content))
}

fn call<Call: DeserializeOwned>(
    request: Request,
    office: impl FnOnce(Call) -> Answer,
) -> Result<Response, Response> {
    let call = serde_json::from_slice(&request.body()?);
    let answer = office(call.map_err(|why| Response::bad(&why.to_string()))?);
    let answer = answer.map_err(|why| Response::refusal("409 Conflict", &why))?;
    Ok(Response::ok("application/json", answer.to_string()))
}

//! The page's own files. They hold nothing of a world, so they need no token.

use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue, REFERRER_POLICY};

use super::answers::{self, Answer};

/// Only these files run, they talk only to the service, and no text can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! files {
    ($($name:literal),*) => {
        &[$((concat!("/page/", $name), include_str!(concat!("../../page/", $name)))),*]
    };
}

const INDEX: &str = include_str!("../../page/index.html");
#[rustfmt::skip]
const FILES: &[(&str, &str)] = files![
    "icon.svg", "style.css", "address.js", "api.js", "camera.js", "check.js", "dom.js", "gestures.js",
    "main.js", "map.js", "marks.js", "panel.js", "poll.js", "symbols.js", "tiles.js", "viewer.js", "words.js"
];

pub(super) fn find(path: &str) -> Option<Answer> {
    let text = if path == "/" { INDEX } else { FILES.iter().find(|file| file.0 == path)?.1 };
    let content_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let mut answer = answers::with_type(content_type, text);
    answer.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    answer.headers_mut().insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    Some(answer)
}

//! The address at which friends reach a table through a tunnel or a proxy.

use std::str::FromStr;

use axum::http::Uri;
use serde::{Deserialize, Serialize};

/// All of a link that comes before its `#`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(flag: &str) -> Result<Self, Self::Err> {
        let wrong = "it must be the start of a link, such as https://games.example/";
        let uri: Uri = flag.trim().parse().map_err(|_| wrong)?;
        let scheme = uri.scheme_str().map(str::to_lowercase).filter(|scheme| scheme == "http" || scheme == "https");
        let (scheme, authority) = scheme.zip(uri.authority()).ok_or(wrong)?;
        let query = uri.query().map_or(String::new(), |query| format!("?{query}"));
        // The page finds its files, and its socket, beside itself.
        Ok(Self(format!("{scheme}://{authority}{}/{query}", uri.path().trim_end_matches('/'))))
    }
}

impl PublicUrl {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether a page that was fetched from it has this `Origin`.
    pub fn has_origin(&self, origin: &str) -> bool {
        let parts = |url: &str| {
            let uri: Uri = url.to_lowercase().parse().ok()?;
            let usual_port = if uri.scheme_str()? == "https" { 443 } else { 80 };
            Some((uri.scheme()?.clone(), uri.host()?.to_owned(), uri.port_u16().unwrap_or(usual_port)))
        };
        parts(origin).is_some_and(|theirs| Some(theirs) == parts(&self.0))
    }
}

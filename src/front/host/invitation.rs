//! How a game is hosted: its address, the key of each link, names and clocks. `resume` reads this back.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use maud::{DOCTYPE, html};
use serde::{Deserialize, Serialize};

use super::PublicUrl;
use super::clocks::Clocks;
use crate::base::{Error, Place, Result, chance, files, text};
use crate::front::following::asides::Readings;
use crate::record::{Store, kept_games};
use crate::render::json;
use crate::table::Table;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: SocketAddr,
    /// Where the links lead, if not straight to that.
    #[serde(default)]
    pub url: Option<PublicUrl>,
    /// The seat that the host plays.
    pub own_seat: Option<String>,
    pub allows_hints: bool,
    #[serde(default)]
    pub clocks: Option<Clocks>,
    /// What people want to be called, by the seat that their link is for.
    #[serde(default)]
    pub(super) names: IndexMap<String, String>,
    /// Each key with its seat; `None` for the watchers'. Looking a key up by its hash tells nobody how near a guess
    /// was.
    keys: IndexMap<String, Option<String>>,
}

impl Invitation {
    pub fn new(address: SocketAddr, url: Option<PublicUrl>, own_seat: Option<String>, allows_hints: bool) -> Self {
        Self { address, url, own_seat, allows_hints, clocks: None, names: IndexMap::new(), keys: IndexMap::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let file = Place::file(&path.display().to_string(), "");
        serde_json::from_str(&files::read(path, files::LARGEST_SOURCE)?).map_err(|cause| {
            Error::file(format!("the game's keys are damaged ({cause}); remove this file to open it here")).at(&file)
        })
    }

    /// What `read` reads.
    pub(super) fn to_text(&self) -> String {
        json::line(self)
    }

    /// Makes the keys that are missing. A key keeps its seat's name, through any later game that has such a seat.
    pub(super) fn cover(&mut self, table: &Table) -> Result<()> {
        let seats = table.engine()?.schema().seats.iter().map(|seat| Some(seat.name.clone()));
        for seat in seats.chain([None]) {
            if !self.keys.values().any(|known| *known == seat) {
                self.keys.insert(format!("{:032x}", u128::from_le_bytes(chance::unguessable()?)), seat);
            }
        }
        self.allows_hints = table.allows_hints;
        Ok(())
    }

    pub(super) fn clock_readings(&self, table: &Table) -> Readings {
        self.clocks.as_ref().map(|clocks| clocks.readings(table)).unwrap_or_default()
    }

    /// Has each link lead to another seat.
    pub(super) fn move_round(&mut self, next_seat: impl Fn(&str) -> String) {
        for seat in self.keys.values_mut().chain([&mut self.own_seat]).flatten() {
            *seat = next_seat(seat);
        }
        self.names = self.names.drain(..).map(|(seat, name)| (next_seat(&seat), name)).collect();
    }

    /// The name of a key's seat; `None` for the watchers' key.
    pub(super) fn seat_for(&self, key: &str) -> Result<Option<&str>> {
        let unknown = || Error::forbidden("this game has no such key; ask the host for your link");
        self.keys.get(key.trim()).map(Option::as_deref).ok_or_else(unknown)
    }

    fn key(&self, seat: Option<&str>) -> &str {
        self.keys.iter().find(|(_, own)| own.as_deref() == seat).map_or("", |(key, _)| key)
    }

    fn direct_url(&self) -> String {
        format!("http://{}/", SocketAddr::new(reachable(self.address.ip()), self.address.port()))
    }

    /// A key stands after `#`, which a browser does not send, so it reaches no server's log.
    fn link(&self, seat: Option<&str>) -> String {
        let start = self.url.as_ref().map_or_else(|| self.direct_url(), |url| url.as_str().into());
        format!("{start}#{}", self.key(seat))
    }

    /// Writes a page that leads the host to their own seat, or to the only person's, or else to watching. Only they can
    /// read that file, while every user of the machine can read the command line of a browser.
    pub fn write_door(&self, table: &Table) -> Result<PathBuf> {
        let only_seat = self.links(table).into_keys().next().filter(|_| table.people() == 1);
        let link = format!("{}#{}", self.direct_url(), self.key(self.own_seat.clone().or(only_seat).as_deref()));
        let page = html! {
            (DOCTYPE)
            meta http-equiv="refresh" content={ "0; url=" (link) };
            title { "houserules" }
            a href=(link) { "Go to the table" }
        };
        let game =
            table.keeping.store.as_ref().and_then(Store::path).ok_or_else(|| Error::file("the game has no file"))?;
        let door = kept_games::door_file(game);
        files::replace_privately(&door, &page.into_string())?;
        std::path::absolute(&door).map_err(|cause| files::failed("find", &door, &cause))
    }

    /// One for each seat that no bot has, and then the one for watching.
    pub fn links(&self, table: &Table) -> IndexMap<String, String> {
        let Ok(schema) = table.engine().map(|engine| engine.schema()) else { return IndexMap::new() };
        let people =
            schema.all_seats().iter().filter(|&seat| table.began_as_person(seat)).map(|seat| &schema.seat(seat).name);
        let mut links: IndexMap<_, _> = people.map(|name| (name.clone(), self.link(Some(name)))).collect();
        let label = if links.contains_key("watch") { "watch (no seat)" } else { "watch" };
        links.insert(label.into(), self.link(None));
        links
    }

    pub fn links_as_text(&self, table: &Table) -> String {
        let links = self.links(table);
        let width = links.keys().map(|name| name.chars().count()).max().unwrap_or(0);
        let rows = links.iter().map(|(name, link)| format!("  {}  {link}", text::padded(name, width)));
        let advice = match self.address.ip().is_loopback() {
            _ if self.url.is_some() => format!("\nYour tunnel or proxy must lead to {}", self.direct_url()),
            true => "\nThey work on this machine only. `--listen 0.0.0.0` lets your network in.".into(),
            false => String::new(),
        };
        format!("Send each player their own link:\n{}{advice}", text::join(rows, "\n"))
    }
}

/// An address at which others find a server that listens on this one, which may stand for all of them.
fn reachable(listening: IpAddr) -> IpAddr {
    if !listening.is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let is_outward = |found: &&if_addrs::Interface| {
        found.is_oper_up()
            && !found.is_loopback()
            && !found.is_link_local()
            && found.ip().is_ipv4() == listening.is_ipv4()
    };
    interfaces.iter().find(is_outward).map_or(Ipv4Addr::LOCALHOST.into(), if_addrs::Interface::ip)
}

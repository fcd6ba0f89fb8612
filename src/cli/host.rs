//! `host`, and hosting a game again for `resume`.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;

use serde_json::json;

use super::output::{Done, Failure, Output};
use crate::base::{Error, Result};
use crate::front::host::{Clocks, Hall, Invitation, PublicUrl, TimeControl, listen};
use crate::front::linked;
use crate::record::kept_games::keys_file;
use crate::record::{Store, opening};
use crate::render::text;
use crate::table::{Client, CommandName, Flags, Reply, Request, Role, Table};

const USUAL_PORT: u16 = 4040;

#[derive(clap::Args)]
pub struct Host {
    /// A name, the path of a .toml or .lua file, or a saved game
    #[arg(value_name = "VARIANT|SAVE")]
    game: String,
    /// The port to listen on; 0 picks a free one, as happens too if the usual one is busy [default: 4040]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the links with this start, as friends will use them through a tunnel or a proxy
    #[arg(long, value_name = "BASE")]
    url: Option<PublicUrl>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    listen: IpAddr,
    /// Play this seat at this terminal, and see only its view
    #[arg(long)]
    seat: Option<String>,
    /// Open the page in a browser
    #[arg(long)]
    open: bool,
    /// Let guests use `hint`
    #[arg(long)]
    hints: bool,
    /// Give each seat so many minutes, and so many seconds more for each turn; one whose time runs out resigns
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeControl>,
    #[command(flatten)]
    flags: Flags,
}

fn address(flag: &str) -> Result<IpAddr, &'static str> {
    let parsed = flag.trim_matches(['[', ']']).parse().ok();
    let named = flag.eq_ignore_ascii_case("localhost").then_some(Ipv4Addr::LOCALHOST.into());
    parsed.or(named).ok_or("it must be an IP address of this machine, such as 0.0.0.0; the port goes after --port")
}

fn hosted_table() -> (Table, Client) {
    (Table::new(Path::new("")), Client::seated(Role::Owner, None))
}

impl Host {
    pub fn run(self, out: &Output) -> Done {
        let table = self.begin()?;
        let own_seat = self.seat.as_deref().map(|name| own_seat(&table, name)).transpose()?;
        let listener = self.listener(out)?;
        let mut invitation = Invitation::new(listener.local_addr()?, self.url, own_seat, self.hints);
        invitation.clocks = self.clock.map(Clocks::new);
        serve(Hosting { table, listener, invitation, store: Store::default(), opens_page: self.open }, out)
    }

    fn listener(&self, out: &Output) -> Result<TcpListener, Failure> {
        let on_port = |port| listen(SocketAddr::new(self.listen, port));
        if let Some(port) = self.port {
            return Ok(on_port(port).map_err(|error| error.with_clause("`--port 0` picks a free port"))?);
        }
        if let Ok(listener) = on_port(USUAL_PORT) {
            return Ok(listener);
        }
        let listener = on_port(0)?;
        out.say(&format!("Port {USUAL_PORT} is busy, so the table is on port {}.", listener.local_addr()?.port()))?;
        Ok(listener)
    }

    fn begin(&self) -> Result<Table, Failure> {
        let (mut table, mut host) = hosted_table();
        let Flags { with, set, seed, bot, path } = &self.flags;
        if !opening::is_save(Path::new(&self.game)) {
            table.handle(&mut host, Request::Start { variant: &self.game, flags: &self.flags })?;
            return Ok(table);
        }
        if seed.is_some() || [with, set, path].iter().any(|values| !values.is_empty()) {
            let complaint =
                "a saved game has its own rules and seed; once it is hosted, `with` and `set` change the rules";
            return Err(Failure::Usage(Error::syntax(complaint)));
        }
        table.handle(&mut host, Request::Open { path: self.game.clone().into(), is_partial: false })?;
        for flag in bot {
            let seating = if flag.contains('=') { flag.clone() } else { format!("all={flag}") };
            table.handle(&mut host, Request::Command(CommandName::Bot, &seating))?;
        }
        Ok(table)
    }
}

fn own_seat(table: &Table, name: &str) -> Result<String> {
    let schema = table.engine()?.schema();
    let seat = schema.find_seat(name)?;
    let taken = || Error::syntax(format!("a bot plays {name}, so `--seat` cannot have it"));
    table.is_person(seat).then(|| schema.seat(seat).name.clone()).ok_or_else(taken)
}

/// What `resume` may change in how a game is hosted.
#[derive(clap::Args)]
pub struct NewAddress {
    /// For a hosted game, listen on this port instead; 0 picks a free one
    #[arg(long, value_name = "N", conflicts_with = "list")]
    port: Option<u16>,
    /// For a hosted game, print the links with this start instead
    #[arg(long, value_name = "BASE", conflicts_with = "list")]
    url: Option<PublicUrl>,
}

/// Hosts a kept game with the keys that it had.
pub fn resume(path: &Path, is_partial: bool, NewAddress { port, url }: NewAddress, out: &Output) -> Done {
    let mut invitation = Invitation::read(&keys_file(path))?;
    let address = SocketAddr::new(invitation.address.ip(), port.unwrap_or(invitation.address.port()));
    let advice = "if the game is not being hosted already, `resume --port 0` takes a free port";
    let listener = listen(address).map_err(|error| error.with_clause(advice))?;
    invitation.address = listener.local_addr()?;
    invitation.url = url.or(invitation.url);

    let mut store = Store::default();
    store.turn_to_hosted_game(path)?;
    let (mut table, mut host) = hosted_table();
    let reply = table.handle(&mut host, Request::Open { path: path.into(), is_partial })?;
    // The file has moves that this game lacks, and so stays as it is.
    if matches!(reply, Reply::Loaded { is_partial: true, .. }) {
        store.turn_to_new_game();
        out.say(&text::of_reply(&reply, &out.screen))?;
    }
    serve(Hosting { table, listener, invitation, store, opens_page: false }, out)
}

struct Hosting {
    table: Table,
    listener: TcpListener,
    invitation: Invitation,
    store: Store,
    opens_page: bool,
}

fn serve(Hosting { table, listener, invitation, store, opens_page }: Hosting, out: &Output) -> Done {
    let mode = out.mode();
    let screen = out.screen;
    let (hall, link) = Hall::open(table, invitation, store, mode)?;
    let Hall { table, invitation, .. } = &hall;
    let for_programs = json!({ "ok": true, "links": invitation.links(table), "address": invitation.address });
    out.print(&invitation.links_as_text(table), &for_programs)?;
    if opens_page && let Err(cause) = open::that_detached(invitation.write_door(table)?) {
        eprintln!("no browser could be opened: {cause}");
    }
    // If its input ends or fails, the game goes on without it.
    let console = std::thread::Builder::new().spawn(move || linked::run(link, mode, screen))?;
    hall.serve(listener)?;
    console.join().map_err(|_| io::Error::other("the terminal has failed"))??;
    Ok(true)
}

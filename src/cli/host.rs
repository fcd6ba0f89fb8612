//! `host`, and hosting a game again for `resume`.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{Done, Failure, Output};
use crate::base::{Error, Result};
use crate::front::host::{Hall, Invitation, listen};
use crate::front::{keys_file, linked};
use crate::record::save;
use crate::table::{Client, CommandName, Flags, Reply, Request, Role, Settings, Table};

#[derive(clap::Args)]
pub struct Host {
    /// A name, the path of a .toml or .lua file, or a saved game
    #[arg(value_name = "VARIANT|SAVE")]
    game: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4040)]
    port: u16,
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
    #[command(flatten)]
    flags: Flags,
}

fn address(flag: &str) -> Result<IpAddr, &'static str> {
    let parsed = flag.trim_matches(['[', ']']).parse().ok();
    let named = flag.eq_ignore_ascii_case("localhost").then_some(Ipv4Addr::LOCALHOST.into());
    parsed.or(named).ok_or("it must be an IP address of this machine, such as 0.0.0.0; the port goes after --port")
}

fn hosted_table() -> (Table, Client) {
    (Table::new(Settings { is_hosted: true, ..Settings::default() }), Client::seated(Role::Owner, None))
}

impl Host {
    pub fn run(self, out: &Output) -> Done {
        let (table, first) = self.begin()?;
        let own_seat = self.seat.as_deref().map(|name| own_seat(&table, name)).transpose()?;
        let invitation = Invitation::new(SocketAddr::new(self.listen, self.port), own_seat, self.hints);
        let advice = "`--port 0` picks a free port";
        serve(Hosting { table, first, invitation, kept_at: None, opens_page: self.open, advice: advice.into() }, out)
    }

    fn begin(&self) -> Result<(Table, Reply), Failure> {
        let ((mut table, mut host), Flags { with, set, seed, bot, path }) = (hosted_table(), &self.flags);
        if !save::is_save(Path::new(&self.game)) {
            let first = table.handle(&mut host, Request::Start { variant: &self.game, flags: &self.flags })?;
            return Ok((table, first));
        }
        if seed.is_some() || [with, set, path].iter().any(|values| !values.is_empty()) {
            let complaint =
                "a saved game has its own rules and seed; once it is hosted, `with` and `set` change the rules";
            return Err(Failure::Usage(Error::syntax(complaint)));
        }
        let first = table.handle(&mut host, Request::Open { path: self.game.clone().into(), is_partial: false })?;
        for flag in bot {
            let seating = if flag.contains('=') { flag.clone() } else { format!("all={flag}") };
            table.handle(&mut host, Request::Command(CommandName::Bot, &seating))?;
        }
        Ok((table, first))
    }
}

fn own_seat(table: &Table, name: &str) -> Result<String> {
    let schema = table.engine()?.schema();
    let seat = schema.find_seat(name)?;
    let taken = || Error::syntax(format!("a bot plays {name}, so `--seat` cannot have it"));
    table.is_person(seat).then(|| schema.seat(seat).name.clone()).ok_or_else(taken)
}

/// Hosts a kept game as it was hosted before.
pub fn resume(path: &Path, is_partial: bool, out: &Output) -> Done {
    let ((mut table, mut host), invitation) = (hosted_table(), Invitation::read(&keys_file(path))?);
    let first = table.handle(&mut host, Request::Open { path: path.into(), is_partial })?;
    let advice = format!("if it is not being hosted already, `houserules host {}` gives it new links", path.display());
    serve(Hosting { table, first, invitation, kept_at: Some(path.into()), opens_page: false, advice }, out)
}

struct Hosting {
    table: Table,
    /// The reply that started or opened its game.
    first: Reply,
    invitation: Invitation,
    kept_at: Option<PathBuf>,
    opens_page: bool,
    /// What to do if the address is taken.
    advice: String,
}

fn serve(Hosting { table, first, mut invitation, kept_at, opens_page, advice }: Hosting, out: &Output) -> Done {
    let listener = listen(invitation.address).map_err(|error| error.with_clause(advice))?;
    invitation.address = listener.local_addr()?;
    let (mode, screen) = (out.mode(), out.screen);
    let (hall, link) = Hall::open(table, &first, invitation, kept_at, mode)?;
    out.print(&hall.links_as_text(), &json!({ "ok": true, "links": hall.links() }))?;
    if opens_page && let Err(cause) = open::that_detached(hall.own_link()) {
        eprintln!("no browser could be opened: {cause}");
    }
    // If its input ends or fails, the game goes on without it.
    let console = std::thread::Builder::new().spawn(move || linked::run(link, mode, screen))?;
    hall.serve(listener)?;
    console.join().map_err(|_| io::Error::other("the terminal has failed"))??;
    Ok(true)
}

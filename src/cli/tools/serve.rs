//! The subcommand `serve`: the board in the browser.

use crate::web::{BoardServer, CannotListen};

use super::output;
use super::position::RowsArg;
use crate::cli::player;

/// A fixed port lets the browser keep bookmarks and preferences from one run to the next.
const USUAL_PORT: u16 = 5515;

/// Play and study on a board in the browser
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi serve --open")]
pub struct ServeArgs {
    /// Listen on this port of 127.0.0.1; 0 takes any free one [default: 5515, or else any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the board in the default browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    rows: RowsArg,
    #[command(flatten)]
    player: player::PlayerArgs,
}

pub fn run(args: ServeArgs) -> anyhow::Result<()> {
    let settings = args.player.settings()?;
    let server = match BoardServer::bind(args.port.unwrap_or(USUAL_PORT)) {
        Err(CannotListen::InUse(_)) if args.port.is_none() => BoardServer::bind(0),
        bound => bound,
    }?;
    let query = args.rows.given().map(|rows| format!("?rows={rows}"));
    let url = server.url() + &query.unwrap_or_default();
    output::write(None, &format!("{url}\n"))?;
    output::note("The board is at this address until you press Ctrl-C.");
    if args.open
        && let Err(error) = open::that_detached(&url)
    {
        output::warn([format!("cannot open a browser: {error}")]);
    }
    Ok(server.run(settings)?)
}

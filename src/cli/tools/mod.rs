//! The subcommands that the tournament engine leaves out.

mod analyze;
mod api;
mod completions;
mod convert;
mod effort;
mod learn;
mod matches;
mod memory;
mod openings;
mod output;
mod play;
mod position;
mod report;
mod review;
mod selfplay;
mod serve;
mod signals;
mod solve;
mod teach;
mod train;
mod tune;
mod workers;

pub use output::note;

#[derive(clap::Subcommand)]
pub enum Tool {
    Match(matches::MatchArgs),
    Report(report::ReportArgs),
    Openings(openings::OpeningsArgs),
    Convert(convert::ConvertArgs),
    Solve(solve::SolveArgs),
    Analyze(analyze::AnalyzeArgs),
    Review(review::ReviewArgs),
    Serve(serve::ServeArgs),
    Play(play::PlayArgs),
    Api(api::ApiArgs),
    Selfplay(selfplay::SelfPlayArgs),
    Train(train::TrainArgs),
    Tune(tune::TuneArgs),
    Learn(learn::LearnArgs),
    Teach(teach::TeachArgs),
    Completions(completions::CompletionsArgs),
}

impl Tool {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Match(args) => matches::run(args),
            Self::Report(args) => report::run(args),
            Self::Openings(args) => openings::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Review(args) => review::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Play(args) => play::run(args),
            Self::Api(args) => api::run(args),
            Self::Selfplay(args) => selfplay::run(args),
            Self::Train(args) => train::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Learn(args) => learn::run(args),
            Self::Teach(args) => teach::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

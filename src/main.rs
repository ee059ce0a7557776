//! The `pbrain-wuzi` executable.

fn main() -> std::process::ExitCode {
    wuzi::run_command_line()
}

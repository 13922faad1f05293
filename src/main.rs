fn main() -> std::process::ExitCode {
    moonrail::cli::main()
}

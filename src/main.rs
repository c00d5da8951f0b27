fn main() -> std::process::ExitCode {
    jinro::run()
}

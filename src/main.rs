fn main() -> std::process::ExitCode {
    houserules::main()
}

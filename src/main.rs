fn main() -> std::process::ExitCode {
    taquin::cli::main()
}

//! Runs `quern` in a scratch project, once or as a server.

use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use quern_testkit::ScratchProject;
use serde_json::Value as Json;

/// Generous, since it only ends a test that has already failed.
const PATIENCE: Duration = Duration::from_secs(90);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn json(&self) -> Json {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("stdout is not one JSON document: {self:?}"))
    }
}

/// The binary, in the project's folder, with no model from the environment.
pub(crate) fn command(project: &ScratchProject) -> Command {
    share_compiled_plugins(project);
    let mut command = Command::new(binary());
    command.current_dir(project.root()).stdin(Stdio::null());
    for variable in ["QUERN_MODEL_URL", "QUERN_MODEL", "QUERN_MODEL_KEY", "QUERN_LOG"] {
        command.env_remove(variable);
    }
    command
}

pub(crate) fn binary() -> String {
    std::env::var("QUERN_TEST_BINARY").unwrap_or_else(|_| env!("CARGO_BIN_EXE_quern").to_owned())
}

/// A debug build compiles components slowly, so all tests use one cache of compiled code.
fn share_compiled_plugins(project: &ScratchProject) {
    let shared = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins-v1");
    std::fs::create_dir_all(&shared).expect("the shared cache is made");
    // It fails when the link is there already.
    let _ = std::os::unix::fs::symlink(shared, project.path(".quern/cache/plugins-v1"));
}

pub(crate) fn quern(project: &ScratchProject, arguments: &[&str]) -> Run {
    finish(command(project).args(arguments))
}

pub(crate) fn ask(project: &ScratchProject, question: &str) -> Json {
    quern(project, &["ask", question, "--json"]).json()
}

pub(crate) fn finish(command: &mut Command) -> Run {
    let output = command.output().expect("quern starts");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        status: output.status.code().unwrap_or(-1),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// A fresh copy of the demo project.
pub(crate) fn demo() -> ScratchProject {
    let project = ScratchProject::empty();
    let run = quern(&project, &["init", "."]);
    assert_eq!(run.status, 0, "{run:?}");
    project
}

/// Waits until `probe` gives something.
pub(crate) async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// `quern serve` on loopback, killed when dropped. Its log is `server.log` in the project's `.quern`.
pub(crate) struct Server {
    /// Such as `http://127.0.0.1:4242`.
    pub(crate) url: String,
    pub(crate) client: reqwest::Client,
    pub(crate) process: Child,
}

impl Server {
    pub(crate) async fn start(project: &ScratchProject) -> Self {
        Self::start_with(project, &["serve"]).await
    }

    /// `arguments` is a subcommand that takes `--listen`, with its flags.
    pub(crate) async fn start_with(project: &ScratchProject, arguments: &[&str]) -> Self {
        let address =
            TcpListener::bind("127.0.0.1:0").and_then(|port| port.local_addr()).expect("a free port");
        let log = std::fs::File::create(project.path(".quern/server.log")).expect("a log file");
        let mut serve = command(project);
        serve.args(arguments).args(["--listen", &address.to_string()]);
        let process =
            serve.stdout(log.try_clone().expect("a log file")).stderr(log).spawn().expect("quern starts");
        let client = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().expect("a client");
        let mut server = Self { url: format!("http://{address}"), client, process };
        eventually("the server to listen", async || {
            let exited = server.process.try_wait().expect("the server's status");
            assert!(exited.is_none(), "the server ended: {}", project.read(".quern/server.log"));
            server.client.get(format!("{}/health", server.url)).send().await.ok()
        })
        .await;
        server
    }

    pub(crate) async fn get(&self, path: &str) -> (u16, Json) {
        reply(self.client.get(format!("{}{path}", self.url))).await
    }

    pub(crate) async fn post(&self, path: &str, body: Json) -> (u16, Json) {
        reply(self.client.post(format!("{}{path}", self.url)).json(&body)).await
    }

    pub(crate) async fn generation(&self) -> u64 {
        self.get("/health").await.1["generation"].as_u64().expect("a generation")
    }

    /// Makes a change to the project's files, and waits until it has been applied.
    pub(crate) async fn applies(&self, change: impl FnOnce()) {
        let before = self.generation().await;
        change();
        eventually("a reload", async || (self.generation().await > before).then_some(())).await;
    }

    /// Makes a change to the project's files, and waits for the reason why it was rejected.
    pub(crate) async fn rejects(&self, change: impl FnOnce()) -> String {
        change();
        eventually("a rejection", async || {
            self.get("/health").await.1["reload_error"].as_str().map(str::to_owned)
        })
        .await
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have been stopped by the test.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The status and the JSON body of a request.
pub(crate) async fn reply(request: reqwest::RequestBuilder) -> (u16, Json) {
    let response = request.send().await.expect("the server replies");
    let status = response.status().as_u16();
    let body = response.text().await.expect("the reply has a body");
    (status, serde_json::from_str(&body).unwrap_or(Json::String(body)))
}

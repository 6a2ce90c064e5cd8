//! Accepts connections, within limits, until the server stops.

use std::io;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::patient::Patient;

/// Half of the files that Linux lets a process open by default. Further clients wait to be accepted.
const MOST_CONNECTIONS: usize = 512;
const MOST_HEADER_BYTES: usize = 16 << 10;
/// After a failure to accept, which mostly means that no more files may be opened.
const PAUSE: Duration = Duration::from_millis(100);
const LINGER: Duration = Duration::from_secs(2);

/// Once `stop` has come, it returns when each request that has begun is answered.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    patience: Duration,
    stop: impl Future<Output = ()>,
) {
    let (mut open, mut stop) = (JoinSet::new(), pin!(stop));
    let (stopping, _) = watch::channel(());
    loop {
        tokio::select! {
            () = &mut stop => break,
            Some(_) = open.join_next() => {}
            accepted = listener.accept(), if open.len() < MOST_CONNECTIONS => match accepted {
                Ok((stream, _)) => drop(open.spawn(converse(stream, router.clone(), patience, stopping.subscribe()))),
                Err(_) => sleep(PAUSE).await,
            },
        }
    }
    drop((listener, stopping));
    while open.join_next().await.is_some() {}
}

/// hyper drops a handler's future when its client leaves, which cancels the work.
async fn converse(
    mut stream: TcpStream,
    router: Router,
    patience: Duration,
    mut stopping: watch::Receiver<()>,
) {
    let _ = stream.set_nodelay(true);
    {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(patience).max_header_size(MOST_HEADER_BYTES);
        let socket = TokioIo::new(Patient::new(&mut stream, patience));
        let mut connection = pin!(http.serve_connection(socket, TowerToHyperService::new(router)));
        tokio::select! {
            _ = connection.as_mut() => {}
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                return drop(connection.await);
            }
        }
    }
    let _ = timeout(LINGER, discard_input(&stream)).await;
}

/// To close a socket with unread bytes resets it, and a client that is still sending would not see why it was refused.
async fn discard_input(stream: &TcpStream) -> io::Result<()> {
    let mut bytes = vec![0; 16 << 10];
    loop {
        stream.readable().await?;
        match stream.try_read(&mut bytes) {
            Ok(0) => return Ok(()),
            Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => return Err(cause),
            _ => tokio::task::yield_now().await,
        }
    }
}

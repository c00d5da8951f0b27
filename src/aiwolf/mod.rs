//! Clients for the two AIWolf contest servers.

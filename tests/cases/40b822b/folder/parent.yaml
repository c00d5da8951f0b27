policy: 短く話す。

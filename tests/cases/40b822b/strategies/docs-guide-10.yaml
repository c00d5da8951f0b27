backup_model: {name: llama-3.3-70b-versatile, endpoint: groq}

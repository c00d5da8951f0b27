backup_model: {endpoint: groq}

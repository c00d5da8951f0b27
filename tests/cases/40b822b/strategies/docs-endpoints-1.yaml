model: {name: gpt-4.1-mini, options: {temperature: 0.7}}
backup_model: {name: llama-3.3-70b-versatile, endpoint: groq}
vote:
  model: {options: {temperature: 0}}

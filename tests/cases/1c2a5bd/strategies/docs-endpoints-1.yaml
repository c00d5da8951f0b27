model: {name: gpt-6-luna, options: {max_completion_tokens: 4000}}
backup_model: {endpoint: groq}
vote:
  model: {options: {max_completion_tokens: 2000}}

# Put any of the variables below in a file called .env. See docs/server.md.
services:
  srdemo:
    build: .
    restart: unless-stopped
    ports:
      - 127.0.0.1:8501:8501  # Only for the proxy, which adds HTTPS.
    environment:
      - SRDEMO_DEMO
      - SRDEMO_RATERS_ONLY
      - SRDEMO_PUBLIC_URL
      - SRDEMO_OWNER_KEY
      - HF_TOKEN
    volumes:
      - data:/data
    mem_limit: 4g

volumes:
  data:

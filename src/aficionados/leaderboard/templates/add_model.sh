python3 -m venv .venv && . .venv/bin/activate
pip install .
aficionados build lineup covert_event_2

cat > model.py <<'EOF'
from sklearn.feature_extraction.text import HashingVectorizer

def embed(contexts):  # each has .text, and the .start and .end of a span
    return HashingVectorizer().transform([c.text for c in contexts])
EOF

aficionados check model.py
aficionados evaluate model.py --revision 1 --output result.json
aficionados submit result.json --name my-model --about "Hashed words" \
    --parameters 0 --licence MIT --trained-on-works no \
    --code-url https://example.org/my-model

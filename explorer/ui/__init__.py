"""The Streamlit app. It arranges what the layers below compute."""

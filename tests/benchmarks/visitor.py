"""A visitor without a browser: it speaks Streamlit's own protocol to an app on this computer."""

import asyncio
import json
import time
import urllib.request
from http.cookies import SimpleCookie

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

PATIENCE = 300  # seconds


class Visitor:
    def __init__(self, url):
        self.url, self.errors = url, []
        self.ids, self.viewer, self.query, self.messages_sent = {}, None, "", 0
        self.progress = []  # when each update of the bar came, and its text

    async def arrive(self):
        with await asyncio.to_thread(urllib.request.urlopen, f"{self.url}_stcore/health") as response:
            self.token = SimpleCookie(response.headers["Set-Cookie"])["_streamlit_xsrf"].value
        self.socket = await connect(
            f"{self.url.replace('http', 'ws')}_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
        )
        return await self._rerun(BackMsg())

    async def choose(self, key, option):
        """In a select box or a tab bar."""
        return await self._set(key, string_value=option)

    async def point(self, **place):
        """What the viewer reports after a click or a move of the slider."""
        self.messages_sent += 1
        message = self.viewer["place"] | place | {"token": self.viewer["token"], "number": self.messages_sent}
        return await self._set("tree", json_value=json.dumps({"message": message}))

    async def upload(self, name, content):
        start, request = time.perf_counter(), BackMsg()
        request.file_urls_request.MergeFrom(
            type(request.file_urls_request)(request_id="1", file_names=[name], session_id=self.session)
        )
        await self.socket.send(request.SerializeToString())
        urls = (await self._until("file_urls_response")).file_urls_response.file_urls[0]
        head = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=edge", "X-Xsrftoken": self.token}
        put = urllib.request.Request(
            self.url + urls.upload_url.lstrip("/"),
            head.encode() + content + b"\r\n--edge--\r\n",
            headers | {"Cookie": f"_streamlit_xsrf={self.token}"},
            method="PUT",
        )
        (await asyncio.to_thread(urllib.request.urlopen, put)).close()
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        await self._set("upload", file_uploader_state_value={"uploaded_file_info": [file]})
        return time.perf_counter() - start

    async def _set(self, key, **value):
        request = BackMsg()
        request.rerun_script.widget_states.widgets.add(id=self.ids[key], **value)
        return await self._rerun(request)

    async def _rerun(self, request):
        """Seconds until the whole page has arrived."""
        request.rerun_script.query_string = self.query
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while (await self._until("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        return time.perf_counter() - start

    async def _until(self, kind):
        async with asyncio.timeout(PATIENCE):
            while (message := ForwardMsg.FromString(await self.socket.recv())).WhichOneof("type") != kind:
                self._read(message)
        return message

    def _read(self, message):
        if message.new_session.initialize.session_id:
            self.session = message.new_session.initialize.session_id
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        element, tabs = message.delta.new_element, message.delta.add_block.tab_container
        for widget in (element.selectbox, element.file_uploader, element.bidi_component, tabs):
            if widget.id:
                self.ids[widget.id.split("-", 2)[2]] = widget.id
        if element.bidi_component.id.endswith("-tree"):
            self.viewer = json.loads(element.bidi_component.json)
        if element.HasField("progress"):
            self.progress.append((time.perf_counter(), element.progress.text))
        if element.HasField("exception") or element.alert.format == Alert.ERROR:
            self.errors.append(element.exception.message or element.alert.body)

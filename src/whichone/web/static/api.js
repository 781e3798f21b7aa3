// Calls to the server. A token comes in the address, after #token=, and so is never sent as part of one.

const token = new URLSearchParams(location.hash.slice(1)).get("token");

export async function call(method, path, body) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const options = { method, headers, body: isJson ? JSON.stringify(body) : body, keepalive: method === "DELETE" };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is whichone serve still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const json = async (...request) => (await call(...request)).json();
export const blobAddress = async (path) => URL.createObjectURL(await (await call("GET", path)).blob());

"""What messages call a device."""


def device_name(
    arch: str | None, cu_count: int | None, is_apu: bool | None = None, device_id: str | None = None
) -> str:
    apu = None if is_apu is None else "(APU)" if is_apu else "(not an APU)"
    return " ".join(filter(None, [arch or "any device", device_id, f"with {cu_count} CUs" if cu_count else None, apu]))

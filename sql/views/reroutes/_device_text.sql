-- A device of `_selection_devices`, in words.
CREATE MACRO _device_text(architecture, cus, apu, chip) AS
concat_ws(
    ' ', architecture, chip, 'with ' || cus || ' CUs', CASE WHEN apu THEN '(APU)' WHEN NOT apu THEN '(not an APU)' END
);

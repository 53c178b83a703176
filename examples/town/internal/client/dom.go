//go:build js && wasm

package main

import (
	"fmt"
	"syscall/js"
)

var window, document = js.Global(), js.Global().Get("document")

func element(selector string) js.Value { return document.Call("querySelector", selector) }

func write(selector, text string) { element(selector).Set("textContent", text) }

func isChecked(selector string) bool { return element(selector).Get("checked").Bool() }

// picked returns the value of the radio button of a group that is checked.
func picked(group string) string {
	return element("[name=" + group + "]:checked").Get("value").String()
}

func on(target js.Value, event string, handle func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}))
}

// storage calls a method of the browser's storage, which throws if it is full or turned off.
func storage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage can't be used: %v", thrown)
		}
	}()
	return window.Get("Reflect").Call("get", window, "localStorage").Call(method, args...), nil
}
